import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { Language } from "~/platform/code";
import { LIMITS } from "~/platform/limits";

const MODES: Record<Language, () => Extension> = { javascript, python, java };

/** Darker than the theme's own, on which its comments fall short of AA contrast. */
const BACKGROUND = "#0b1718";

const look = EditorView.theme({
  "&": { backgroundColor: BACKGROUND, borderRadius: "0.6rem", overflow: "hidden", fontSize: "0.875rem" },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-gutters": { backgroundColor: BACKGROUND },
  ".cm-scroller": { fontFamily: "var(--mantine-font-family-monospace)", lineHeight: "1.6" },
  ".cm-content": { padding: "0.75rem 0" },
  ".cm-content[contenteditable=true]": { minHeight: "14rem" },
});

const mode = new Compartment();

/** Marks a change that came in as a prop, which must not go out again as typing. */
const given = Annotation.define<true>();

export interface CodeEditorProps {
  label: string;
  language: Language;
  code: string;
  /** Without it the code is read-only. */
  onChange?(code: string): void;
  onTooLong?(): void;
}

export default function CodeMirror({ label, language, code, onChange, onTooLong }: CodeEditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const typed = useEffectEvent((text: string) => onChange?.(text));
  const fits = useEffectEvent((text: string) => {
    const fitting = new TextEncoder().encode(text).length <= LIMITS.codeBytes;
    if (!fitting) onTooLong?.();
    return fitting;
  });
  const create = useEffectEvent(
    (element: HTMLElement) =>
      new EditorView({
        parent: element,
        doc: code,
        extensions: [
          [look, oneDark, lineNumbers(), drawSelection(), bracketMatching(), EditorView.lineWrapping, mode.of([])],
          [EditorState.tabSize.of(2), indentUnit.of("  "), indentOnInput(), history()],
          onChange ? keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]) : EditorView.editable.of(false),
          EditorView.contentAttributes.of({ "aria-label": label }),
          EditorView.clipboardInputFilter.of((text) => text.replace(/[\0\p{Surrogate}]/gu, "")),
          EditorState.changeFilter.of(({ docChanged, newDoc }) => !docChanged || fits(newDoc.toString())),
          EditorView.updateListener.of(({ docChanged, transactions, state }) => {
            if (docChanged && !transactions.some((change) => change.annotation(given))) typed(state.doc.toString());
          }),
        ],
      }),
  );

  useEffect(() => {
    const editor = parent.current ? create(parent.current) : undefined;
    view.current = editor;
    return () => editor?.destroy();
  }, []);
  useEffect(() => view.current?.dispatch({ effects: mode.reconfigure(MODES[language]()) }), [language]);
  useEffect(() => {
    const shown = view.current?.state.doc;
    if (!shown || shown.toString() === code.replaceAll("\r\n", "\n")) return;
    view.current?.dispatch({ changes: { from: 0, to: shown.length, insert: code }, annotations: given.of(true) });
  }, [code]);
  return <div ref={parent} />;
}
