import type { ReactNode } from "react";
import { useNavigation } from "react-router";
import classes from "./page-chrome.module.css";
import { useSchool } from "./school";

/** What stands above every page: the skip link, the loading bar and the demo banner. */
export function PageChrome(): ReactNode {
  const loading = useNavigation().state !== "idle";
  return (
    <>
      <a href="#main" className={classes.skip} data-screen-only>
        Skip to content
      </a>
      {loading && <div className={classes.loading} role="progressbar" aria-label="Loading ...." />}
      {useSchool().demo && (
        <aside className={classes.demo} aria-label="Demo">
          Demo: every person and company here is fictitious.
        </aside>
      )}
    </>
  );
}
