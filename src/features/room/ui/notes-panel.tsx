import { lazy, type ReactNode, Suspense, useState } from "react";
import type { Notes } from "~/features/room/schemas";
import { t } from "~/platform/macros";
import { Autosaver } from "~/ui/autosaver";
import { callApi } from "~/ui/call-api";
import { UnsavedGuard } from "~/ui/forms/unsaved-guard";
import { Skeleton } from "~/ui/kit/progress";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { useStore } from "~/ui/store";
import { Panel } from "~/ui/surfaces";
import { useHydrated } from "~/ui/use-hydrated";

const Editor = lazy(() => import("~/ui/rich-text/editor"));

/** Its value is the editor's document as JSON, once that has been edited. */
function notesSaver(interviewId: string, { revision }: Notes): Autosaver<string | undefined> {
  let latest = revision;
  return new Autosaver<string | undefined>(undefined, async (json) => {
    const input = { body: JSON.parse(json ?? "null"), revision: latest };
    const { result, problem } = await callApi<{ revision: number }>("PUT", `interviews/${interviewId}/notes`, input);
    latest = result?.revision ?? latest;
    return problem;
  });
}

export function NotesPanel({ interviewId, notes }: { interviewId: string; notes: Notes }): ReactNode {
  const [saver] = useState(() => notesSaver(interviewId, notes));
  useStore(saver);
  const { problem, unsaved, value } = saver;
  const waiting = <Skeleton height="14rem" />;
  const status = (
    <Text size="sm" c="dimmed" role="status">
      {value === undefined ? t`Only you see them` : unsaved ? t`Saving…` : t`Saved`}
    </Text>
  );
  return (
    <Panel title={t`Your notes`} aside={!problem && status}>
      {problem && (
        <Notice tone="bad" title={t`Not saved yet`}>
          {Object.values(problem.fields ?? {})[0] ?? problem.message}
        </Notice>
      )}
      <Suspense fallback={waiting}>
        {useHydrated() ? (
          <Editor compact label={t`Your notes`} initial={notes.body} onChange={(json) => saver.edit(json)} />
        ) : (
          waiting
        )}
      </Suspense>
      <UnsavedGuard unsaved={unsaved} saving={!problem} />
    </Panel>
  );
}
