import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { drawSelection, EditorView, type KeyBinding, keymap, lineNumbers } from "@codemirror/view";
import type { Language } from "~/platform/code";
import { HOUR_MS } from "~/platform/durations";
import { LIMITS } from "~/platform/limits";

const MODES: Record<Language, () => Extension> = { javascript, python, java };

/** Darker than the theme's own, on which its comments fall short of AA contrast. */
const BACKGROUND = "#0b1718";

/** @english */
const look = EditorView.theme({
  "&": { backgroundColor: BACKGROUND, borderRadius: "0.6rem", overflow: "hidden", fontSize: "0.875rem" },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-gutters": { backgroundColor: BACKGROUND },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "0.75rem 0" },
  ".cm-content[contenteditable=true]": { minHeight: "14rem" },
  // The name on somebody else's cursor, which otherwise shows only under the mouse.
  ".cm-content .cm-ySelectionInfo": { opacity: "1", fontFamily: "var(--font)" },
});

/** CodeMirror's own Escape frees Tab for two seconds, which traps a slow typist. Typing on ends this one too. */
const letTabLeave: KeyBinding = {
  key: "Escape",
  run(view) {
    view.setTabFocusMode(HOUR_MS);
    return true;
  },
};

const mode = new Compartment();

interface EditorSetup {
  label: string;
  code: string;
  /** Undo, and whatever takes the changes. Without it the code is read-only. */
  editing: Extension | undefined;
  onTooLong(): void;
}

export function createEditor(parent: HTMLElement, { label, code, editing, onTooLong }: EditorSetup): EditorView {
  /** Only typing is refused. A change that was made elsewhere has to be shown. */
  function fits(change: Transaction): boolean {
    if (!change.docChanged || !change.annotation(Transaction.userEvent) || change.isUserEvent("delete")) return true;
    const fitting = new TextEncoder().encode(change.newDoc.toString()).length <= LIMITS.codeBytes;
    if (!fitting) onTooLong();
    return fitting;
  }
  return new EditorView({
    parent,
    doc: code,
    extensions: [
      [look, oneDark, lineNumbers(), drawSelection(), bracketMatching(), EditorView.lineWrapping, mode.of([])],
      [EditorState.tabSize.of(2), indentUnit.of("  "), indentOnInput()],
      editing ? [editing, keymap.of([letTabLeave, ...defaultKeymap, indentWithTab])] : EditorView.editable.of(false),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.clipboardInputFilter.of((text) => text.replace(/[\0\p{Surrogate}]/gu, "")),
      EditorState.changeFilter.of(fits),
    ],
  });
}

export function showLanguage(view: EditorView | undefined, language: Language): void {
  view?.dispatch({ effects: mode.reconfigure(MODES[language]()) });
}
