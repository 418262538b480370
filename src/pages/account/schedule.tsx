import type { ReactNode } from "react";
import { Link } from "react-router";
import { CALENDAR_UNKNOWN } from "~/features/calendars/labels";
import { recordPath } from "~/features/candidates/paths";
import { WEEKDAYS } from "~/features/interviews/labels";
import { cancelInput, offerInput, panelInput, type Schedule, timeInput } from "~/features/interviews/schemas";
import { CancelDialog } from "~/features/interviews/ui/cancel-dialog";
import { EndNotice, InterviewFacts } from "~/features/interviews/ui/interview-facts";
import { InterviewStatus } from "~/features/interviews/ui/interview-views";
import { OfferDialog, PanelDialog } from "~/features/interviews/ui/schedule-dialogs";
import { SlotPicker } from "~/features/interviews/ui/slot-picker";
import { useViewer } from "~/pages/viewer";
import { byId } from "~/platform/fields";
import { isStaff } from "~/platform/roles";
import { zoneLabel } from "~/platform/time";
import { say } from "~/platform/words";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/schedule";

export { clientAction } from "~/ui/forms/client-action";
export { shouldRevalidate } from "~/ui/forms/reload-on-conflict";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<Schedule> {
  return api.interviews.getSchedule(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { interviews } = args.context.api;
  return submitForm(args, {
    time: withForm(timeInput, interviews.setInterviewTime),
    offer: withForm(offerInput, interviews.offerNewTimes),
    panel: withForm(panelInput, interviews.changePanel),
    approve: withForm(byId, interviews.approveInquiry),
    cancel: withForm(cancelInput, interviews.cancelInterview),
  });
}

function TimePanel({ interview: { startsAt, candidate }, slots, calendarUnknown }: Schedule): ReactNode {
  const form = useActionForm("time");
  return (
    <Panel title={startsAt ? "Move it" : `Book a time for ${candidate.name}`}>
      {form.result !== undefined && (
        <Notice tone="good">Booked. Everyone has been sent the calendar invitation.</Notice>
      )}
      {slots.length > 0 ? (
        <>
          <Text size="sm" c="dimmed">
            Everyone in the interview is free at these times, and is told of your choice.
          </Text>
          <SlotPicker key={startsAt?.getTime()} form={form} slots={slots} />
        </>
      ) : (
        <Text c="dimmed">
          {calendarUnknown ? say(CALENDAR_UNKNOWN) : "No other time on offer is free. You can offer new times."}
        </Text>
      )}
    </Panel>
  );
}

export default function SchedulePage({ loaderData: schedule }: Route.ComponentProps): ReactNode {
  const { role } = useViewer();
  const { interview, times } = schedule;
  const { can, candidate, requirement, state } = interview;
  const forSchool = isStaff(role);
  const details = (
    <Panel title="Details" aside={<InterviewStatus interview={interview} />}>
      <InterviewFacts
        interview={interview}
        more={{
          Company: forSchool && interview.company,
          Candidate: forSchool && <Link to={recordPath(candidate.id)}>{candidate.name}</Link>,
          "On offer":
            !interview.startsAt &&
            `${times.weekdays.map((day) => WEEKDAYS[day - 1]).join(", ")}, ${times.startHour}:00–${times.endHour}:00 ${zoneLabel(times.timeZone)}`,
          Requirement: requirement && `${requirement.position}, ${requirement.location}`,
          "Last time on offer": (state === "invited" || state === "expired") && (
            <Instant value={interview.lastSlotAt} />
          ),
        }}
      />
      <EndNotice interview={interview} />
      {(can.offerAgain || can.cancel) && (
        <Group gap="xs">
          {can.offerAgain && <OfferDialog schedule={schedule} />}
          <PanelDialog schedule={schedule} />
          {can.cancel && <CancelDialog interview={interview} viewer={role} />}
        </Group>
      )}
    </Panel>
  );
  return (
    <>
      <PageHeader
        title={`Interview with ${candidate.name}`}
        back={{ label: "Interviews", to: forSchool ? "/admin/interviews" : "/scheduledinterviews" }}
      >
        {can.approve && (
          <ActionForm intent="approve">
            <SubmitButton>Approve</SubmitButton>
          </ActionForm>
        )}
      </PageHeader>
      {can.book ? (
        <Columns sideFirst side={details}>
          <TimePanel {...schedule} />
        </Columns>
      ) : (
        details
      )}
    </>
  );
}
