import type { ReactNode } from "react";
import { Link } from "react-router";
import { coachingPath } from "~/features/appointments/labels";
import { Where } from "~/features/appointments/ui/own-meeting";
import type { CoachTime, OwnCoach } from "~/features/coaching/schemas";
import { SlotPicker } from "~/features/interviews/ui/slot-picker";
import { Trans, t } from "~/platform/macros";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Facts } from "~/ui/facts";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { useActionForm } from "~/ui/forms/action-form";
import { Instant } from "~/ui/instant";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";

/** The page's action handles the intent "cancelCoaching". */
export function CancelCoachTime({ time: { id, changeable } }: { time: CoachTime }): ReactNode {
  if (!changeable) return null;
  return (
    <ConfirmDialog
      question={t`Cancel this time?`}
      confirmLabel={t`Cancel this time`}
      done={t`It is canceled.`}
      destructive
      intent="cancelCoaching"
      values={{ id }}
      trigger={openButton(t`Cancel`)}
    >
      <Trans>You both get a mail that says so.</Trans>
    </ConfirmDialog>
  );
}

function Picker({ slots, onDone }: { slots: Date[]; onDone(): void }): ReactNode {
  return <SlotPicker form={useActionForm("bookCoach")} slots={slots} usualZone={null} onDone={onDone} />;
}

/** The page's action handles the intents "bookCoach" and "cancelCoaching". */
export function OwnCoachPanel({ coach, booked, slots }: OwnCoach): ReactNode {
  if (!coach && !booked) return null;
  const booking = booked ? t`Change the time` : t`Book a time`;
  return (
    <Panel title={t`Your coach`}>
      {coach && (
        <div style={{ overflowWrap: "anywhere" }}>
          <Text fw={600}>{coach.name}</Text>
          <a href={`mailto:${coach.email}`}>{coach.email}</a>
        </div>
      )}
      {booked && (
        <Facts
          items={{
            [t`When`]: <Instant value={booked.startsAt} />,
            [t`Where`]: booked.place ? (
              <Where place={booked.place} />
            ) : (
              <Link to={coachingPath(booked.id)}>
                <Trans>Open the room</Trans>
              </Link>
            ),
            [t`With`]: booked.host !== coach?.name && booked.host,
          }}
        />
      )}
      <Group gap="xs">
        {slots.length > 0 && (
          <FormDialog title={booking} trigger={openButton(booking)}>
            {(close) => <Picker slots={slots} onDone={close} />}
          </FormDialog>
        )}
        {booked && <CancelCoachTime time={booked} />}
      </Group>
    </Panel>
  );
}
