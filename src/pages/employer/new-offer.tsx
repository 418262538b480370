import type { ReactNode } from "react";
import { redirect } from "react-router";
import { advertisedPay } from "~/features/openings/labels";
import type { Posting } from "~/features/openings/schemas";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import type { Pay } from "~/features/placements/pay";
import { jobOfferInput, type OfferOptions } from "~/features/placements/schemas";
import { PayFields } from "~/features/placements/ui/pay-fields";
import { addDays } from "~/platform/time";
import { Facts } from "~/ui/facts";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Instant } from "~/ui/instant";
import { loadAll } from "~/ui/lists/listing";
import { Person } from "~/ui/person";
import { useSchool } from "~/ui/school";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/new-offer";

export { clientAction } from "~/ui/forms/client-action";

const USUAL_DAYS_TO_ANSWER = 7;

/** With the job that was posted for it, which HR cannot read. */
export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<OfferOptions & { job: Posting | undefined }> {
  const options = await api.placements.getOfferOptions(params);
  const { requirementId } = options.handover;
  const { user } = await api.auth.getSession();
  const jobs = requirementId && user?.role === "employer" ? await loadAll(api.openings.listJobs) : [];
  return { ...options, job: jobs.find((job) => job.requirementId === requirementId) };
}

/** A range is for the employer to settle. */
function payOf({ payPer, payFrom, payTo }: Posting): Partial<Pay> | undefined {
  if (payFrom === null || (payTo ?? payFrom) !== payFrom) return undefined;
  return { [payPer === "hour" ? "hourlyPayCents" : "yearlyPayCents"]: Math.round(payFrom * 100) };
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

export default function NewOffer({
  loaderData: { handover, requirements, today, job },
}: Route.ComponentProps): ReactNode {
  const { currency } = useSchool();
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
              items={{
                Accepted: <Instant value={handover.acceptedAt} as="date" />,
                "Handed to": handover.handedTo,
                "Posted pay": job && advertisedPay(job, currency),
              }}
            />
          </Panel>
        }
      >
        <Panel>
          <ActionForm>
            <FieldRow>
              <TextField name="role" label="Role" defaultValue={job?.title ?? handover.role} />
              <SelectField
                name="employmentType"
                label="Employment type"
                placeholder={null}
                options={optionsOf(EMPLOYMENT_TYPES)}
                defaultValue={job?.employmentType}
              />
            </FieldRow>
            <PayFields required pay={job && payOf(job)} byTheHour={job?.payPer === "hour"} />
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
