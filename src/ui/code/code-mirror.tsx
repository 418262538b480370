import { history, historyKeymap } from "@codemirror/commands";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { Language } from "~/platform/code";
import { createEditor, showLanguage } from "./editor-setup";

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
  const tooLong = useEffectEvent(() => onTooLong?.());
  const create = useEffectEvent((element: HTMLElement) => {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((change) => change.annotation(given))) typed(state.doc.toString());
    });
    const editing = onChange && [history(), keymap.of(historyKeymap), listener];
    return createEditor(element, { label, code, editing, onTooLong: () => tooLong() });
  });

  useEffect(() => {
    const editor = parent.current ? create(parent.current) : undefined;
    view.current = editor;
    return () => editor?.destroy();
  }, []);
  useEffect(() => showLanguage(view.current, language), [language]);
  useEffect(() => {
    const shown = view.current?.state.doc;
    if (!shown || shown.toString() === code.replaceAll("\r\n", "\n")) return;
    view.current?.dispatch({ changes: { from: 0, to: shown.length, insert: code }, annotations: given.of(true) });
  }, [code]);
  return <div ref={parent} />;
}
