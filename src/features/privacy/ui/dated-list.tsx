import type { ReactNode } from "react";
import { Instant } from "~/ui/instant";
import classes from "./privacy.module.css";

interface Dated {
  title: string;
  detail: string;
  at: Date;
}

export function DatedList({ label, items }: { label: string; items: Dated[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <ul className={classes.dated} aria-label={label}>
      {items.map(({ title, detail, at }) => (
        <li key={`${+at} ${title} ${detail}`}>
          <div>
            <strong>{title}</strong>
            <span>{detail}</span>
          </div>
          <Instant value={at} />
        </li>
      ))}
    </ul>
  );
}
