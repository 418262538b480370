/** Whether a key is meant for a field, a dialog or the browser, and so is no shortcut of the page's. */
export function isTyping({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const field = "input:not([type=checkbox]), textarea, select, [contenteditable=true], dialog";
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.closest(field) !== null);
}
