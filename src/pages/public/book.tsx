import { Button, Group } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Link, type ShouldRevalidateFunction } from "react-router";
import { type Booking, bookingInput } from "~/features/interviews/schemas";
import { InterviewFacts } from "~/features/interviews/ui/interview-views";
import { SlotPicker } from "~/features/interviews/ui/slot-picker";
import { useVisit } from "~/pages/visit";
import { useActionForm } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Sheet } from "~/ui/sheet";
import { Notice } from "~/ui/surfaces";
import type { Route } from "./+types/book";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<Booking> {
  return api.interviews.getBooking(params);
}

/** Whoever loses a slot to somebody else sees fresh ones. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionStatus, defaultShouldRevalidate }) =>
  actionStatus === 409 || defaultShouldRevalidate;

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(bookingInput, args.context.api.interviews.bookSlot));
}

const NO_SLOTS: Record<Booking["state"], string | undefined> = {
  invited: "Every time on offer has been taken. Please tell the school, so that it can ask for more.",
  expired: "The days on offer have passed. Please tell the school if you would still like to meet.",
  completed: "This interview has taken place.",
  cancelled: "This interview was canceled.",
  booked: undefined,
};

function BookingSheet({ booking }: { booking: Booking }): ReactNode {
  const form = useActionForm();
  const [moving, setMoving] = useState(false);
  const isStudent = useVisit()?.user?.role === "student";
  const { state, company, slots } = booking;
  const booked = state === "booked";
  const picking = slots.length > 0 && (!booked || moving);
  return (
    <Sheet
      wide
      title={booked ? `Your interview with ${company} is booked` : `Interview with ${company}`}
      lead={picking && "Pick the time that suits you."}
    >
      <InterviewFacts interview={booking} />
      {picking && <SlotPicker form={form} slots={slots} />}
      {slots.length === 0 && NO_SLOTS[state] && <Notice>{NO_SLOTS[state]}</Notice>}
      {booked && !picking && (
        <>
          <Notice tone="good">You and your interviewer have both been sent a calendar invitation.</Notice>
          <Group>
            {isStudent && (
              <Button component={Link} to="/student_scheduled_interviews" size="md">
                See my interviews
              </Button>
            )}
            {slots.length > 0 && (
              <Button variant="default" size="md" onClick={() => setMoving(true)}>
                Change the time
              </Button>
            )}
          </Group>
        </>
      )}
    </Sheet>
  );
}

export default function Book({ loaderData: booking }: Route.ComponentProps): ReactNode {
  return <BookingSheet key={booking.startsAt?.getTime()} booking={booking} />;
}
