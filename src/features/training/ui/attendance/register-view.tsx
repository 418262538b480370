import type { ReactNode } from "react";
import { useEffect, useState } from "react";
import type { Mark } from "~/features/training/attendance/rules";
import { MARKS, minutesOf } from "~/features/training/attendance/rules";
import type { Register } from "~/features/training/attendance/schemas";
import { candidateIdsOf } from "~/platform/grouping";
import { formatInstant } from "~/platform/time";
import { callApi } from "~/ui/call-api";
import { Disclosure } from "~/ui/disclosure";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { TextInput } from "~/ui/kit/inputs";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { Notice } from "~/ui/notice";
import { useStore } from "~/ui/store";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import classes from "./attendance.module.css";
import { RegisterStore } from "./register-store";

function CheckInCode({ eventId }: { eventId: string }): ReactNode {
  const [shown, setShown] = useState<{ code?: string | undefined; message?: string | undefined }>({});
  useEffect(() => {
    async function renew(): Promise<void> {
      const { result, problem } = await callApi<{ code: string }>("GET", `cohort-events/${eventId}/check-in-code`);
      setShown({ code: result?.code, message: problem?.message });
    }
    void renew();
    const timer = setInterval(renew, 20_000);
    return () => clearInterval(timer);
  }, [eventId]);
  if (shown.message) return <Notice tone="warm">{shown.message}</Notice>;
  return (
    <Stack>
      <div className={classes.code} role="status" aria-label="Code">
        {shown.code?.replace(/^.../, "$& ") ?? "…"}
      </div>
      <Text c="dimmed" ta="center">
        Students type it on their dashboard. It changes every minute. Afterwards, mark the rest.
      </Text>
    </Stack>
  );
}

function StudentRow({ student, store }: { student: Register["students"][number]; store: RegisterStore }): ReactNode {
  const { candidateId, name, expected, status, minutesMissed } = student;
  const { mayMark, toCome, event } = store.saved;
  return (
    <li>
      <span>
        {name}{" "}
        {!expected && (
          <Text span size="xs" c="dimmed">
            had no seat then
          </Text>
        )}
      </span>
      <fieldset className={classes.marks} aria-label={name} disabled={!mayMark}>
        {(Object.keys(MARKS) as Mark[]).map((mark) =>
          toCome && mark !== "excused" ? null : (
            <button
              key={mark}
              type="button"
              data-mark={mark}
              aria-label={MARKS[mark]}
              aria-pressed={status === mark}
              onClick={() => store.mark([candidateId], status === mark ? null : mark)}
            >
              {MARKS[mark].charAt(0)}
              <span>{MARKS[mark].slice(1)}</span>
            </button>
          ),
        )}
      </fieldset>
      {status === "late" && (
        <TextInput
          className={classes.minutes}
          size="sm"
          w="11rem"
          inputMode="numeric"
          aria-label={`Minutes that ${name} missed`}
          placeholder="Minutes missed"
          readOnly={!mayMark}
          value={minutesMissed ?? ""}
          onChange={({ target }) =>
            store.mark(
              [candidateId],
              "late",
              Math.min(Number(target.value.replace(/\D/g, "")), minutesOf(event)) || null,
            )
          }
        />
      )}
    </li>
  );
}

export function RegisterView({ register, userId }: { register: Register; userId: string }): ReactNode {
  const [store] = useState(() => new RegisterStore(register, userId));
  useStore(store);
  useEffect(() => store.start(), [store]);
  const {
    students,
    waiting,
    isOffline,
    notices,
    saved: { mayMark, toCome, corrections, earlierTimes, event, timeZone },
  } = store;
  const unmarked = candidateIdsOf(students.filter(({ expected, status }) => expected && !status));
  const tally = Object.entries(MARKS).flatMap(([mark, label]) => {
    const count = students.filter(({ status }) => status === mark).length;
    return count > 0 ? `${count} ${label.toLowerCase()}` : [];
  });
  return (
    <Stack maw="44rem">
      {toCome && <Notice>Its day has not come, so people can only be excused.</Notice>}
      {mayMark && !toCome && (
        <Group gap="xs">
          <Button size="md" disabled={unmarked.length === 0} onClick={() => store.mark(unmarked, "present")}>
            {tally.length > 0 ? "The rest are present" : "All present"}
          </Button>
          {tally.length > 0 && unmarked.length > 0 && (
            <Button size="md" variant="default" onClick={() => store.mark(unmarked, "absent")}>
              The rest are absent
            </Button>
          )}
          <FormDialog title="Check in" trigger={openButton("Show a code", { size: "md" })}>
            {() => <CheckInCode eventId={event.id} />}
          </FormDialog>
        </Group>
      )}
      {notices.map((notice) => (
        <Notice key={notice} tone="warm">
          {notice}
        </Notice>
      ))}
      <Panel>
        {students.length === 0 && <Text c="dimmed">Nobody had a seat in this cohort then.</Text>}
        <ul className={classes.people} aria-label="Register">
          {students.map((student) => (
            <StudentRow key={student.candidateId} student={student} store={store} />
          ))}
        </ul>
      </Panel>
      <div className={classes.bar} role="status">
        <span>{[...tally, ...(unmarked.length > 0 ? [`${unmarked.length} not marked`] : [])].join(" · ")}</span>
        {(waiting > 0 || tally.length > 0) && (
          <Tag tone={waiting > 0 ? "warm" : "good"}>
            {waiting === 0 ? "Saved" : isOffline ? "Not sent yet. Kept on this device" : "Saving…"}
          </Tag>
        )}
      </div>
      {corrections.length + earlierTimes.length > 0 && (
        <Disclosure label={`Corrections (${corrections.length + earlierTimes.length})`}>
          <Lines label="Corrections">
            {earlierTimes.map(({ start, end, until, by }) => (
              <Line
                key={until}
                title={`The session was ${formatInstant(start, timeZone)} – ${formatInstant(end, timeZone, "time")}`}
                detail={
                  <>
                    {by} · <Instant value={new Date(until)} />
                  </>
                }
              />
            ))}
            {corrections.map(({ id, name, from, to, minutesMissed, by, at }) => (
              <Line
                key={id}
                title={`${name}: from ${from ?? "no mark"} to ${to ?? "no mark"}${minutesMissed ? `, ${minutesMissed} minutes` : ""}`}
                detail={
                  <>
                    {by ?? "In a merge, or by checking in"} · <Instant value={at} />
                  </>
                }
              />
            ))}
          </Lines>
        </Disclosure>
      )}
    </Stack>
  );
}
