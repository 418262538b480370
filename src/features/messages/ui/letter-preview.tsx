import type { ReactNode } from "react";
import classes from "./letter.module.css";

export function LetterPreview({
  lines,
  language,
}: {
  lines: { role: string; text: string }[];
  language: string;
}): ReactNode {
  return (
    <div className={classes.letter} lang={language}>
      {lines
        .map(({ role, text }, place) => ({ role, text, place }))
        .map(({ role, text, place }) => (
          <p key={place} data-role={role}>
            {text}
          </p>
        ))}
    </div>
  );
}
