import type { ReactNode } from "react";
import classes from "./page-chrome.module.css";

/** A live region is only heard if it was on the page before its text. An open dialog hides the page's, and has its own. */
export function Confirmations({ id }: { id?: string }): ReactNode {
  return <div id={id} data-confirmations className={classes.toast} aria-live="polite" data-screen-only />;
}

/** Says for a few seconds that something has been done. */
export function confirmDone(text: string): void {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  const regions = (): Element[] => [...document.querySelectorAll("[data-confirmations]")];
  regions().at(-1)?.replaceChildren(line);
  // Most dialogs close as soon as their form has gone through.
  const closing = new MutationObserver(
    () => line.parentNode && !line.isConnected && regions().at(-1)?.replaceChildren(line),
  );
  closing.observe(document.body, { childList: true });
  setTimeout(() => {
    closing.disconnect();
    line.remove();
  }, 5000);
}

/** The field in which a form says what `confirmDone` is to show once it has gone through. */
export const DONE_FIELD = "saysWhenDone";
