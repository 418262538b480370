import type { ReactNode } from "react";
import classes from "./section-parts.module.css";

export function Paragraphs({ text = "" }: { text: string | undefined }): ReactNode {
  return text.split(/\n{2,}/).map((paragraph, index) => paragraph && <p key={index}>{paragraph}</p>);
}

export function Story({
  picture,
  pictureFirst,
  children,
}: {
  picture?: ReactNode;
  pictureFirst?: boolean | undefined;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={classes.story} data-picture-first={pictureFirst || undefined}>
      <div>{children}</div>
      {picture && <div>{picture}</div>}
    </div>
  );
}
