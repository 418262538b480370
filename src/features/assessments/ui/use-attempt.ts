import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Answer, Attempt } from "~/features/assessments/schemas";
import { callApi } from "~/ui/call-api";
import { createAnswerSaver, type Save, type SaveState, unsavedAnswers } from "./answer-saver";

const SYNC_MS = 30_000;

/** From here on every keystroke goes out without a pause. */
const LAST_SECONDS = 5;

type Moment = Date | string;

/** As the loader gives it or as JSON does. */
type Snapshot = Pick<Attempt, "questions"> & { now: Moment; deadline: Moment | null; submittedAt: Moment | null };

const millisecondsOf = (moment: Moment): number => new Date(moment).getTime();

function savesOf({ questions }: Snapshot): Record<string, Save> {
  return Object.fromEntries(
    questions.flatMap(({ id, answer, revision = 0 }) => (answer ? [[id, { answer, revision }]] : [])),
  );
}

function newerThan(known: Record<string, Save>, others: Record<string, Save>): [string, Save][] {
  return Object.entries(others).filter(([id, { revision }]) => revision > (known[id]?.revision ?? -1));
}

export interface LiveAttempt {
  answers: Record<string, Answer>;
  give(questionId: string, answer: Answer): void;
  saveState: SaveState;
  hurry(): void;
  /** Undefined without a hard limit. */
  secondsLeft: number | undefined;
  /** The server has confirmed that the deadline has passed. */
  timeIsUp: boolean;
}

/** Keeps the page, the server and any other tab in step. The device's clock is used only to measure time passing. */
export function useAttempt(attempt: Attempt): LiveAttempt {
  const [saves, setSaves] = useState(() => savesOf(attempt));
  const [saveState, setSaveState] = useState<SaveState>("saved");
  const [saver] = useState(() => createAnswerSaver(attempt.id, setSaveState));
  const [deadline, setDeadline] = useState(attempt.deadline?.getTime());
  const [now, setNow] = useState(attempt.now.getTime());
  const [timeIsUp, setTimeIsUp] = useState(false);
  const clock = useRef({ offset: attempt.now.getTime() - Date.now(), syncedAt: 0, revision: 0 }).current;

  const sync = useEffectEvent(async () => {
    clock.syncedAt = Date.now();
    const { result: latest } = await callApi<Snapshot>("GET", `attempts/${attempt.id}`, {}, { timeoutMs: SYNC_MS / 3 });
    if (!latest) return;
    clock.offset = millisecondsOf(latest.now) - Date.now();
    const end = latest.deadline ? millisecondsOf(latest.deadline) : undefined;
    setDeadline(end);
    setNow(millisecondsOf(latest.now));
    setTimeIsUp(end !== undefined && end <= millisecondsOf(latest.now));
    setSaves((known) => ({ ...known, ...Object.fromEntries(newerThan(known, savesOf(latest))) }));
    if (latest.submittedAt) setSaveState("closed");
  });

  const tick = useEffectEvent(() => {
    if (deadline === undefined) return;
    const serverNow = Date.now() + clock.offset;
    setNow(serverNow);
    if (deadline - serverNow < LAST_SECONDS * 1000) saver.hurry();
    // Before handing in, ask: an admin may have granted extra time.
    if (!timeIsUp && Math.abs(Date.now() - clock.syncedAt) > (serverNow >= deadline ? 900 : SYNC_MS)) void sync();
  });

  const recover = useEffectEvent(() => {
    const lost = Object.entries(unsavedAnswers(attempt.id));
    setSaves((known) => ({ ...known, ...Object.fromEntries(newerThan(known, Object.fromEntries(lost))) }));
    // The server ignores those that it has a newer save for.
    for (const [questionId, save] of lost) saver.save(questionId, save);
  });

  useEffect(() => {
    function catchUp(): void {
      saver.hurry();
      if (!document.hidden) void sync();
    }
    recover();
    catchUp();
    const listening = new AbortController();
    for (const name of ["online", "focus", "visibilitychange"]) addEventListener(name, catchUp, listening);
    const timer = setInterval(tick, 500);
    return () => {
      listening.abort();
      clearInterval(timer);
    };
  }, [saver]);

  return {
    answers: Object.fromEntries(Object.entries(saves).map(([id, { answer }]) => [id, answer])),
    give(questionId, answer) {
      // The server's time puts the saves of several devices in order; the count keeps one tab's rising.
      clock.revision = Math.max(clock.revision + 1, (saves[questionId]?.revision ?? 0) + 1, Date.now() + clock.offset);
      const save = { answer, revision: clock.revision };
      setSaves((known) => ({ ...known, [questionId]: save }));
      saver.save(questionId, save);
    },
    saveState,
    hurry: saver.hurry,
    secondsLeft: deadline === undefined ? undefined : Math.max(0, Math.ceil((deadline - now) / 1000)),
    timeIsUp,
  };
}
