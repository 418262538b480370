const DIALOG = "dialog[open]";

/** What now stands where `gone` was: whatever replaced it, a neighbor, or else what held it. */
function successorOf(gone: Element, changes: MutationRecord[]): HTMLElement | undefined {
  const removal = changes.findLast(({ removedNodes }) => [...removedNodes].some((node) => node.contains(gone)));
  if (!removal) return undefined;
  const added = changes.flatMap(({ target, addedNodes }) => (target === removal.target ? [...addedNodes] : []));
  return [...added, removal.nextSibling, removal.previousSibling, removal.target].find(
    (node): node is HTMLElement => node instanceof HTMLElement && node.getClientRects().length > 0,
  );
}

/** True if the element that had the focus has gone, and nothing but `keepFocus` has given it a new place. */
export function focusWasLost(): boolean {
  return Boolean(document.activeElement?.matches("body, [data-focus-kept]"));
}

function focusOnce(element: HTMLElement): void {
  const lent = element.tabIndex < 0 && !element.hasAttribute("tabindex");
  if (lent) element.tabIndex = -1;
  element.toggleAttribute("data-focus-kept", true);
  const restore = (): void => {
    element.removeAttribute("data-focus-kept");
    if (lent) element.removeAttribute("tabindex");
  };
  element.addEventListener("blur", restore, { once: true });
  element.focus({ preventScroll: true });
}

/**
 * A browser drops the focus when its element is removed, as a deleted row or a finished form is. This hands it to what
 * took that place, also when it was a dialog or menu from there that had it. Returns the function that stops it.
 */
export function keepFocus(): () => void {
  let focused: HTMLElement | undefined;
  let placeInPage: HTMLElement | undefined;
  function follow({ target }: FocusEvent): void {
    if (!(target instanceof HTMLElement)) return;
    focused = target;
    if (!target.closest(`${DIALOG}, [role=menu]`)) placeInPage = target.closest("main") ? target : undefined;
  }
  const observer = new MutationObserver((changes) => {
    if (placeInPage && !placeInPage.isConnected) placeInPage = successorOf(placeInPage, changes);
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    const next = document.querySelector(DIALOG) ? successorOf(focused, changes) : placeInPage;
    focused = undefined;
    if (next && next !== document.body) focusOnce(next);
  });
  addEventListener("focusin", follow);
  observer.observe(document.body, { childList: true, subtree: true });
  return () => {
    removeEventListener("focusin", follow);
    observer.disconnect();
  };
}
