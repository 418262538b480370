import { type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import { useLocation, useNavigation } from "react-router";
import { Trans, t } from "~/platform/macros";
import { ownPath } from "~/platform/speech";
import { Confirmations } from "./confirmations";
import { focusWasLost, keepFocus } from "./keep-focus";
import classes from "./page-chrome.module.css";
import { useSchool } from "./school";

/** Otherwise the keyboard stays in the menu, a dozen stops from the page that it opened. */
function useFocusOnNewPage(): void {
  const { pathname } = useLocation();
  const shown = useRef(pathname);
  useEffect(() => {
    if (shown.current === pathname) return;
    shown.current = pathname;
    // A page may have put it in one of its own fields or headings.
    if (focusWasLost() || !document.activeElement?.closest("main"))
      document.getElementById("main")?.focus({ preventScroll: true });
  }, [pathname]);
}

/** Leaves the address alone: the application keeps its step there, and a form with changes would take it for leaving. */
function skipToContent(event: MouseEvent): void {
  event.preventDefault();
  document.getElementById("main")?.focus();
}

/** What stands above every page: the skip link, the loading bar and the demo banner. */
export function PageChrome(): ReactNode {
  const loading = useNavigation().state !== "idle";
  useFocusOnNewPage();
  useEffect(keepFocus, []);
  return (
    <>
      {/* biome-ignore lint/a11y/useValidAnchor: it is a link, and works as one without scripts */}
      <a href="#main" className={classes.skip} onClick={skipToContent} data-screen-only>
        <Trans>Skip to content</Trans>
      </a>
      <Confirmations id="confirmation" />
      {loading && <div className={classes.loading} role="progressbar" aria-label={t`Loading ....`} />}
      {useSchool().demo && (
        <aside className={classes.demo} aria-label={t`Demo`}>
          <Trans>Demo: every person and company here is fictitious.</Trans>{" "}
          <a href={ownPath("/demo")} data-screen-only>
            <Trans>Look around as any role</Trans>
          </a>
        </aside>
      )}
    </>
  );
}
