import type { ReactNode } from "react";
import { useState } from "react";
import { Where } from "~/features/appointments/ui/own-meeting";
import type { OwnAnnouncement } from "~/features/messages/schemas";
import { hoursOf, MARKS } from "~/features/training/attendance/rules";
import type { OwnAttendance, OwnTerm } from "~/features/training/attendance/schemas";
import { Trans, t } from "~/platform/macros";
import { currentLocale } from "~/platform/speech";
import { formatDate, formatInstant } from "~/platform/time";
import { Disclosure } from "~/ui/disclosure";
import { Facts } from "~/ui/facts";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";

type Session = NonNullable<OwnTerm["next"]>;

function SessionFacts({
  session: { title, start, end, place },
  timeZone,
  withDay,
}: {
  session: Session;
  timeZone: string;
  withDay?: boolean;
}): ReactNode {
  const hours = `${formatInstant(start, timeZone, withDay ? undefined : "time")} – ${formatInstant(end, timeZone, "time")}`;
  return (
    <div style={{ overflowWrap: "anywhere" }}>
      <Text fw={650}>{title}</Text>
      <Text size="sm">{hours}</Text>
      {place && (
        <Text size="sm" c="dimmed">
          <Where place={place} />
        </Text>
      )}
    </div>
  );
}

export function StartPanel({ term: { cohort, startsOn, place, next, timeZone } }: { term: OwnTerm }): ReactNode {
  const day = formatDate(startsOn, "wholeDay");
  return (
    <Panel title={t`You start on ${day}`}>
      <Facts
        items={{
          [t`Your cohort`]: cohort,
          [t`Where`]: place && <span style={{ whiteSpace: "pre-line" }}>{place}</span>,
          [t`First class`]: next ? (
            <SessionFacts session={next} timeZone={timeZone} withDay />
          ) : (
            t`Its time appears here as soon as the school schedules it.`
          ),
        }}
      />
    </Panel>
  );
}

/** The page's action handles the intent "checkIn". */
export function TodayPanel({ term: { today, next, timeZone } }: { term: OwnTerm }): ReactNode {
  return (
    <Panel title={t`Today`}>
      {today.map((session) => (
        <Group key={session.id} justify="space-between" align="start" wrap="nowrap">
          <SessionFacts session={session} timeZone={timeZone} />
          {session.status && (
            <Tag tone={session.status === "present" ? "good" : "neutral"}>{MARKS[session.status]}</Tag>
          )}
        </Group>
      ))}
      {today.some(({ checkingIn }) => checkingIn) && (
        <ActionForm intent="checkIn" done={t`You are checked in.`}>
          <TextField
            name="code"
            label={t`The code shown in class`}
            inputMode="numeric"
            autoComplete="off"
            maw="16rem"
          />
          <SubmitButton w="fit-content">
            <Trans>Check in</Trans>
          </SubmitButton>
        </ActionForm>
      )}
      {today.length === 0 && <Text c="dimmed">{next ? t`No class today. The next one:` : t`No class today.`}</Text>}
      {today.length === 0 && next && <SessionFacts session={next} timeZone={timeZone} withDay />}
    </Panel>
  );
}

export function AttendancePanel({
  term,
  graduatedWith,
}: {
  term: OwnTerm | null;
  graduatedWith: OwnAttendance | null;
}): ReactNode {
  const [attendance, neededToGraduate] = [term?.attendance ?? graduatedWith, term?.neededToGraduate];
  if (!attendance || attendance.percent === null) return null;
  const { format } = new Intl.NumberFormat(currentLocale(), { style: "percent", maximumFractionDigits: 1 });
  const [attended = "", held = ""] = [attendance.minutesAttended, attendance.minutesHeld].map((minutes) =>
    hoursOf(minutes).toLocaleString(currentLocale()),
  );
  const needed = format((neededToGraduate ?? 0) / 100);
  return (
    <Panel title={t`Your attendance`}>
      <div>
        <Text fz="2rem" fw={700} style={{ lineHeight: 1.2 }}>
          {format(attendance.percent / 100)}
        </Text>
        <Text size="sm" c="dimmed">
          {term ? t`${attended} of ${held} hours so far.` : t`${attended} of ${held} hours.`}{" "}
          {neededToGraduate ? t`Graduating takes ${needed}.` : ""}
        </Text>
      </div>
    </Panel>
  );
}

export function AnnouncementsPanel({ items }: { items: OwnAnnouncement[] }): ReactNode {
  const [all, setAll] = useState(false);
  if (items.length === 0) return null;
  return (
    <Panel title={t`From the school`}>
      {items.slice(0, all ? undefined : 3).map(({ id, subject, text, author, at }, place) => (
        <Disclosure key={id} label={subject} open={place === 0}>
          <Text size="sm" mt={4} style={{ whiteSpace: "pre-line", overflowWrap: "anywhere" }}>
            {text}
          </Text>
          <Text size="xs" c="dimmed" mt={4}>
            {author} · <Instant value={at} />
          </Text>
        </Disclosure>
      ))}
      {!all && items.length > 3 && (
        <Button variant="default" size="xs" w="fit-content" onClick={() => setAll(true)}>
          <Trans>Show earlier messages</Trans>
        </Button>
      )}
    </Panel>
  );
}
