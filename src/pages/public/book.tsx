import { type ReactNode, useState } from "react";
import { Link, useSearchParams } from "react-router";
import { CALENDAR_UNKNOWN } from "~/features/calendars/labels";
import { type Booking, bookingInput, declineInput } from "~/features/interviews/schemas";
import { AddToCalendar, EndNotice, InterviewFacts } from "~/features/interviews/ui/interview-facts";
import { SlotPicker } from "~/features/interviews/ui/slot-picker";
import { useVisit } from "~/pages/visit";
import { msg, Trans, t } from "~/platform/macros";
import { say, worded } from "~/platform/words";
import { Disclosure } from "~/ui/disclosure";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Notice } from "~/ui/notice";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/book";

export { clientAction } from "~/ui/forms/client-action";
export { shouldRevalidate } from "~/ui/forms/reload-on-conflict";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<Booking> {
  return api.interviews.getBooking(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { interviews } = args.context.api;
  return submitForm(args, {
    book: withForm(bookingInput, interviews.bookSlot),
    decline: withForm(declineInput, interviews.declineBooking),
  });
}

const NO_SLOTS: Partial<Record<Booking["state"], string>> = worded({
  invited: msg`None of the times on offer is free any more. Decline below with a word on what would suit you, and the company can ask again.`,
  expired: msg`The days on offer have passed. The company has been told, and can offer new ones.`,
  no_show: msg`This interview is on record as missed. The school can ask for another time.`,
  completed: msg`This interview has taken place.`,
});

function DeclineForm({ booked }: { booked: boolean }): ReactNode {
  return (
    <Disclosure label={booked ? t`Can't make it?` : t`Not for you, or no time that suits?`}>
      <ActionForm intent="decline">
        <TextField
          name="note"
          label={t`A word for the company (optional)`}
          description={t`If it is only the time, say when you are free. They can then ask again.`}
          autoComplete="off"
        />
        <SubmitButton color="red" w="fit-content">
          {booked ? t`Cancel the interview` : t`Decline the interview`}
        </SubmitButton>
      </ActionForm>
    </Disclosure>
  );
}

function BookingSheet({ booking, token }: { booking: Booking; token: string }): ReactNode {
  const form = useActionForm("book");
  // A student who came to change this very time has said so already.
  const [params] = useSearchParams();
  const [moving, setMoving] = useState(params.get("from") === String(booking.startsAt?.getTime()));
  const isStudent = useVisit()?.user?.role === "student";
  const { state, company, slots, open, calendarUnknown, candidateZone } = booking;
  const booked = state === "booked";
  const picking = slots.length > 0 && (!booked || moving);
  return (
    <Sheet
      wide
      title={booked ? t`Your interview with ${company} is booked` : t`Interview with ${company}`}
      lead={picking && t`Pick the time that suits you.`}
    >
      <InterviewFacts interview={booking} timeZone={candidateZone} />
      <EndNotice interview={booking} />
      {picking && <SlotPicker form={form} slots={slots} usualZone={candidateZone} />}
      {calendarUnknown && (
        <Notice tone="warm">
          {booked && `${t`Your time stands, but cannot be changed for now.`} `}
          {say(CALENDAR_UNKNOWN)}
        </Notice>
      )}
      {slots.length === 0 && !calendarUnknown && !booking.decidedEarly && NO_SLOTS[state] && (
        <Notice>{NO_SLOTS[state]}</Notice>
      )}
      {booked && !picking && (
        <>
          <Notice tone="good">
            <Trans>You and your interviewer have both been sent a calendar invitation.</Trans>{" "}
            {!booking.meetingUrl &&
              t`You meet in the school's interview room, in your browser. The invitation has the link.`}
          </Notice>
          <Group gap="xs">
            {isStudent && (
              <Button component={Link} to="/student_scheduled_interviews">
                <Trans>See my interviews</Trans>
              </Button>
            )}
            <AddToCalendar href={`/api/v1/bookings/${token}/invitation`} />
            {slots.length > 0 && (
              <Button variant="default" onClick={() => setMoving(true)}>
                <Trans>Change the time</Trans>
              </Button>
            )}
          </Group>
        </>
      )}
      {open && <DeclineForm booked={booked} />}
    </Sheet>
  );
}

export default function Book({ loaderData: booking, params }: Route.ComponentProps): ReactNode {
  return <BookingSheet key={booking.startsAt?.getTime()} booking={booking} token={params.token} />;
}
