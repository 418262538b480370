import { Skeleton, Text } from "@mantine/core";
import { lazy, type ReactNode, Suspense, useState } from "react";
import type { Notes } from "~/features/room/schemas";
import { UnsavedGuard } from "~/ui/forms/unsaved-guard";
import { useStore } from "~/ui/store";
import { Notice, Panel } from "~/ui/surfaces";
import { useHydrated } from "~/ui/use-hydrated";
import { NotesSaver } from "./notes-saver";

const Editor = lazy(() => import("~/ui/rich-text/editor"));

export function NotesPanel({ interviewId, notes }: { interviewId: string; notes: Notes }): ReactNode {
  const [saver] = useState(() => new NotesSaver(interviewId, notes.revision));
  useStore(saver);
  const { problem, unsaved, latest } = saver;
  const waiting = <Skeleton height="14rem" />;
  const status = (
    <Text size="sm" c="dimmed" role="status">
      {latest === undefined ? "Only you see them" : unsaved ? "Saving…" : "Saved"}
    </Text>
  );
  return (
    <Panel title="Your notes" aside={!problem && status}>
      {problem && (
        <Notice tone="bad" title="Not saved yet">
          {Object.values(problem.fields ?? {})[0] ?? problem.message}
        </Notice>
      )}
      <Suspense fallback={waiting}>
        {useHydrated() ? (
          <Editor compact label="Your notes" initial={notes.body} onChange={(json) => saver.edit(json)} />
        ) : (
          waiting
        )}
      </Suspense>
      <UnsavedGuard unsaved={unsaved} saving={!problem} />
    </Panel>
  );
}
