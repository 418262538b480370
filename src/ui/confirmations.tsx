import type { ReactNode } from "react";
import classes from "./page-chrome.module.css";

const ID = "confirmation";

/** A live region is only heard if it was on the page before its text. */
export function Confirmations(): ReactNode {
  return <div id={ID} className={classes.toast} aria-live="polite" data-screen-only />;
}

/** Says for a few seconds that something has been done. */
export function confirmDone(text: string): void {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  document.getElementById(ID)?.replaceChildren(line);
  setTimeout(() => line.remove(), 5000);
}

/** The field in which a form says what `confirmDone` is to show once it has gone through. */
export const DONE_FIELD = "saysWhenDone";
