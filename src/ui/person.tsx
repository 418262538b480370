import type { ReactNode } from "react";
import classes from "./person.module.css";

interface PortraitProps {
  name: string;
  photoUrl?: string | null | undefined;
  size?: number;
}

/** Decorative: the name always stands beside it. */
export function Portrait({ name, photoUrl, size = 40 }: PortraitProps): ReactNode {
  const style = { width: size, height: size, fontSize: size * 0.38 };
  if (photoUrl) return <img className={classes.portrait} style={style} src={photoUrl} alt="" loading="lazy" />;
  const words = name.split(/\s+/);
  const initials = [words[0], words.length > 1 ? words.at(-1) : ""].map((word = "") => [...word][0]).join("");
  return (
    <span className={classes.portrait} style={style} aria-hidden>
      {initials.toUpperCase()}
    </span>
  );
}

export function Person({
  label,
  detail,
  ...portrait
}: PortraitProps & { label?: ReactNode; detail?: ReactNode }): ReactNode {
  return (
    <div className={classes.person}>
      <Portrait {...portrait} />
      <div>
        <div className={classes.name}>{label ?? portrait.name}</div>
        {detail && <div className={classes.detail}>{detail}</div>}
      </div>
    </div>
  );
}
