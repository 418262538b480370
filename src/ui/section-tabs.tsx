import type { ReactNode } from "react";
import { NavLink } from "react-router";
import classes from "./section-tabs.module.css";

interface Tab {
  label: string;
  to: string;
  count?: number;
}

/** Links between the pages of one section. */
export function SectionTabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  return (
    <nav className={classes.tabs} aria-label={label} data-screen-only>
      {tabs.map(({ label: text, to, count }) => (
        <NavLink key={to} to={to} end>
          {text} {Boolean(count) && <span>{count}</span>}
        </NavLink>
      ))}
    </nav>
  );
}
