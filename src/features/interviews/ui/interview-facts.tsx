import { IconCalendarPlus } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { SIDES } from "~/features/interviews/labels";
import type { Booking } from "~/features/interviews/schemas";
import { plural, Trans, t } from "~/platform/macros";
import { Facts } from "~/ui/facts";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Notice } from "~/ui/notice";

type Described = Omit<Booking, "slots" | "open" | "calendarUnknown" | "candidateZone">;

export function InterviewFacts({
  interview,
  more,
  timeZone,
}: {
  interview: Described;
  more?: Record<string, ReactNode>;
  timeZone?: string | null;
}): ReactNode {
  const { state, role, interviewer, colleagues, durationMinutes, startsAt, meetingUrl } = interview;
  const link = state === "booked" && meetingUrl && (
    <a href={meetingUrl} target="_blank" rel="noreferrer">
      {meetingUrl}
    </a>
  );
  return (
    <Facts
      items={{
        [t`When`]: startsAt && <Instant value={startsAt} timeZone={timeZone} />,
        [t`Position`]: role,
        [t`With`]: [interviewer.name, interviewer.title].filter(Boolean).join(", "),
        [t`Also there`]: colleagues.map(({ name }) => name).join(", "),
        [t`Duration`]: plural(durationMinutes, { one: "# minute", other: "# minutes" }),
        [t`Meeting link`]: link,
        ...more,
      }}
    />
  );
}

export function EndNotice({
  interview: { state, endedBy, endNote, decidedEarly },
}: {
  interview: Described;
}): ReactNode {
  if (!endedBy) return null;
  return (
    <Notice
      tone="warm"
      title={
        state === "declined" ? t`Declined by ${{ side: SIDES[endedBy] }}` : t`Canceled by ${{ side: SIDES[endedBy] }}`
      }
    >
      {decidedEarly ? t`It made its decision before this date, so there is no meeting.` : endNote}
    </Notice>
  );
}

export function AddToCalendar({ href }: { href: string }): ReactNode {
  return (
    <Button
      component="a"
      href={href}
      download
      variant="default"
      leftSection={<IconCalendarPlus size={17} aria-hidden />}
    >
      <Trans>Add to calendar</Trans>
    </Button>
  );
}
