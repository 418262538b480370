import type { ReactNode } from "react";
import { redirect } from "react-router";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { jobOfferInput, type OfferOptions } from "~/features/placements/schemas";
import { PayFields } from "~/features/placements/ui/pay-fields";

import { addDays } from "~/platform/time";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Instant } from "~/ui/instant";
import { Person } from "~/ui/person";
import { Columns, Facts, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/new-offer";

export { clientAction } from "~/ui/forms/client-action";

const USUAL_DAYS_TO_ANSWER = 7;

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<OfferOptions> {
  return api.placements.getOfferOptions(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(jobOfferInput, async (input) => {
      await args.context.api.placements.makeOffer(input);
      return redirect("/offers?sent");
    }),
  );
}

export default function NewOffer({ loaderData: { handover, requirements, today } }: Route.ComponentProps): ReactNode {
  const usualExpiry = addDays(today, USUAL_DAYS_TO_ANSWER);
  return (
    <>
      <PageHeader
        title="Make an offer"
        lead={`${handover.name} is mailed at once, and accepts or declines in their dashboard.`}
        back={{ to: "/offers", label: "Offers" }}
      />
      <Columns
        key={handover.id}
        side={
          <Panel title="Candidate">
            <Person name={handover.name} detail={handover.role} />
            <Facts
              items={{ Accepted: <Instant value={handover.acceptedAt} as="date" />, "Handed to": handover.handedTo }}
            />
          </Panel>
        }
      >
        <Panel>
          <ActionForm>
            <FieldRow>
              <TextField name="role" label="Role" defaultValue={handover.role} />
              <SelectField
                name="employmentType"
                label="Employment type"
                placeholder={null}
                options={optionsOf(EMPLOYMENT_TYPES)}
              />
            </FieldRow>
            <PayFields required />
            <FieldRow>
              <TextField name="startsOn" type="date" label="Start date" min={today} />
              <TextField
                name="expiresOn"
                type="date"
                label="Last day to answer"
                min={today}
                defaultValue={usualExpiry}
              />
            </FieldRow>
            {requirements.length > 0 && (
              <SelectField
                name="requirementId"
                label="For requirement (optional)"
                description="The hire fills one of its openings."
                placeholder="None"
                options={requirements.map(({ id, position, location, filled, openings }) => ({
                  value: id,
                  label: `${position}, ${location} (${filled} of ${openings} filled)`,
                }))}
                defaultValue={handover.requirementId ?? undefined}
              />
            )}
            <TextareaField
              name="note"
              label="Message (optional)"
              description="Benefits, hours, or a few warm words."
              rows={4}
            />
            <SubmitButton size="md" w="fit-content">
              Send offer
            </SubmitButton>
          </ActionForm>
        </Panel>
      </Columns>
    </>
  );
}
