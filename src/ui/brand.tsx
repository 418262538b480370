import type { ReactNode } from "react";
import { Link } from "react-router";
import classes from "./brand.module.css";
import { useSchool } from "./school";

export function Brand({ markOnly = false }: { markOnly?: boolean }): ReactNode {
  const { name } = useSchool();
  return (
    <Link to="/" className={classes.brand} aria-label={`${name} home`}>
      <img src="/favicon.svg" alt="" width={32} height={32} />
      {!markOnly && <span>{name}</span>}
    </Link>
  );
}
