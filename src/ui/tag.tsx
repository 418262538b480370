import type { ReactNode } from "react";
import classes from "./tones.module.css";

export type Tone = "neutral" | "good" | "warm" | "bad";

export function Tag({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={classes.tag} data-tone={tone}>
      {children}
    </span>
  );
}

export function Tags({ items }: { items: string[] }): ReactNode {
  return (
    <span className={classes.tags}>
      {items.map((item) => (
        <Tag key={item}>{item}</Tag>
      ))}
    </span>
  );
}
