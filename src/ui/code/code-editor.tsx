import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { useHydrated } from "~/ui/use-hydrated";
import classes from "./code.module.css";
import type { CodeEditorProps } from "./code-mirror";

/** For when the editor cannot be fetched. An error here would take the whole page with it. */
function PlainEditor({ label, code, onChange }: CodeEditorProps): ReactNode {
  return (
    <textarea
      className={classes.block}
      rows={12}
      aria-label={label}
      spellCheck={false}
      readOnly={!onChange}
      value={code}
      onChange={({ target }) => onChange?.(target.value)}
    />
  );
}

const loadEditor = () => import("./code-mirror").catch(() => ({ default: PlainEditor }));

const Editor = lazy(loadEditor);

/** Fetches the editor ahead of need, while there is a connection. */
export function useEditorPreload(needed: boolean): void {
  useEffect(() => {
    if (needed) void loadEditor();
  }, [needed]);
}

export function CodeBlock({ children }: { children: string }): ReactNode {
  return <pre className={classes.block}>{children}</pre>;
}

export function CodeEditor(props: CodeEditorProps): ReactNode {
  const waiting = <CodeBlock>{props.code}</CodeBlock>;
  return <Suspense fallback={waiting}>{useHydrated() ? <Editor {...props} /> : waiting}</Suspense>;
}
