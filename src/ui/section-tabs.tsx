import type { ReactNode } from "react";
import { NavLink } from "react-router";
import { useMayOpen } from "./rights";
import classes from "./section-tabs.module.css";

interface Tab {
  label: string;
  to: string;
  count?: number;
  /** It stays marked on the pages under it. */
  nested?: true;
}

/** Links between the pages of one section. */
export function SectionTabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  const mayOpen = useMayOpen();
  const open = tabs.filter(({ to }) => mayOpen(to));
  if (open.length < 2) return null;
  return (
    <nav className={classes.tabs} aria-label={label} data-screen-only>
      {open.map(({ label: text, to, count, nested }) => (
        <NavLink key={to} to={to} end={!nested}>
          {text} {Boolean(count) && <span>{count}</span>}
        </NavLink>
      ))}
    </nav>
  );
}
