import { type ReactNode, useEffect, useRef } from "react";
import { useLocation, useNavigation } from "react-router";
import classes from "./page-chrome.module.css";
import { useSchool } from "./school";

/** Otherwise the keyboard stays in the menu, a dozen stops from the page that it opened. */
function useFocusOnNewPage(): void {
  const { pathname } = useLocation();
  const shown = useRef(pathname);
  useEffect(() => {
    if (shown.current === pathname) return;
    shown.current = pathname;
    if (!document.activeElement?.closest("main")) document.getElementById("main")?.focus({ preventScroll: true });
  }, [pathname]);
}

/** What stands above every page: the skip link, the loading bar and the demo banner. */
export function PageChrome(): ReactNode {
  const loading = useNavigation().state !== "idle";
  useFocusOnNewPage();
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
