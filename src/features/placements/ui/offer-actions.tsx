import type { ReactNode } from "react";
import { Link } from "react-router";
import { PLACEMENT_ENDINGS, termsOf } from "~/features/placements/labels";
import type { Offer } from "~/features/placements/schemas";
import { msg, t } from "~/platform/macros";
import type { Role } from "~/platform/roles";
import { isStaff } from "~/platform/roles";
import { dateIn } from "~/platform/time";
import { say } from "~/platform/words";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { useSchool } from "~/ui/school";

/** The page whose action takes this role's forms about offers. */
function hiringPageOf(viewer: Role): string {
  return isStaff(viewer) ? "/admin/offers" : viewer === "student" ? "/student_command_center" : "/offers";
}

const REOPENS = msg`The hire is undone, and the position is open again.`;

/** What the server allows the viewer. An admin answers on the candidate's behalf. */
export function OfferActions({ offer, viewer }: { offer: Offer; viewer: Role }): ReactNode {
  const { currency } = useSchool();
  const { id, can, company, candidate, state } = offer;
  const today = dateIn(new Date(), useSchool().timeZone);
  const own = viewer === "student";
  const form = { action: hiringPageOf(viewer), values: { id } };

  const button = (label: string, primary = false) =>
    openButton(label, {
      size: own ? "sm" : "xs",
      variant: primary ? "filled" : "default",
      "aria-label": `${label}: ${own ? company : candidate.name}`,
    });
  const reason = (
    <>
      {state === "accepted" && <Text>{say(REOPENS)}</Text>}
      <TextareaField
        name="reason"
        label={t`Reason (optional)`}
        description={t`Both sides and the school can read it.`}
        rows={3}
      />
    </>
  );
  if (!Object.values(can).some(Boolean)) return null;
  return (
    <Group gap={6}>
      {can.accept && (
        <ConfirmDialog
          {...form}
          intent="acceptOffer"
          question={
            own ? t`Accept the offer from ${company}?` : /* @english */ `Accept the offer to ${candidate.name}?`
          }
          done={t`The offer is accepted.`}
          confirmLabel={t`Accept offer`}
          trigger={button(t`Accept`, own)}
        >
          <Text fw={600}>{termsOf(offer, currency)}</Text>
          {own
            ? t`Other open offers are declined, interviews still to come are canceled, and employers no longer find your profile.`
            : /* @english */ "Other open offers are declined, interviews still to come are canceled, and employers no longer find their profile."}
        </ConfirmDialog>
      )}
      {can.decline && (
        <ConfirmDialog
          {...form}
          intent="declineOffer"
          question={
            own ? t`Decline the offer from ${company}?` : /* @english */ `Decline the offer to ${candidate.name}?`
          }
          done={t`The offer is declined.`}
          confirmLabel={t`Decline offer`}
          destructive
          trigger={button(state === "open" ? t`Decline` : t`Decline after all`)}
        >
          {reason}
        </ConfirmDialog>
      )}
      {
        /* @english */ can.withdraw && (
          <ConfirmDialog
            {...form}
            intent="withdrawOffer"
            question={`Withdraw the offer to ${candidate.name}?`}
            done="The offer is withdrawn."
            confirmLabel="Withdraw offer"
            destructive
            trigger={button("Withdraw")}
          >
            {reason}
          </ConfirmDialog>
        )
      }
      {
        /* @english */ can.end && (
          <ConfirmDialog
            {...form}
            intent="endPlacement"
            question={`End the hire of ${candidate.name}?`}
            done="The end of the hire is recorded."
            confirmLabel="Record it"
            destructive
            trigger={button("End hire")}
          >
            <Text>{say(REOPENS)}</Text>
            <ChoiceField name="ending" label="What happened?" options={optionsOf(PLACEMENT_ENDINGS)} />
            <TextField name="endedOn" type="date" label="Date" defaultValue={today} max={today} />
            <TextareaField
              name="reason"
              label="Reason"
              description="The candidate, the company and the school are told."
              rows={3}
            />
          </ConfirmDialog>
        )
      }
      {
        /* @english */ can.reinstate && (
          <ConfirmDialog
            {...form}
            intent="reinstatePlacement"
            question={`Reinstate the hire of ${candidate.name}?`}
            done="The hire stands again."
            confirmLabel="Reinstate"
            trigger={button("Reinstate")}
          >
            They count as hired by {company} again. Other open offers are declined, and interviews still to come are
            canceled.
          </ConfirmDialog>
        )
      }
      {
        /* @english */ can.offerAgain && (
          <Button
            component={Link}
            to={`/offers/new/${candidate.id}`}
            size="xs"
            variant="default"
            aria-label={`New offer: ${candidate.name}`}
          >
            New offer
          </Button>
        )
      }
    </Group>
  );
}
