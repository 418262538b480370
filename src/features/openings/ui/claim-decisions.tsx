import type { ReactNode } from "react";
import type { JobClaim } from "~/features/openings/search-schemas";
import { JobFields } from "~/features/placements/ui/job-fields";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { May } from "~/ui/rights";

/** The page's action handles the intents "confirmClaim" and "dismissClaim". */
export function ClaimDecisions({ claim }: { claim: JobClaim }): ReactNode {
  const { id: claimId, employerName, candidate, state } = claim;
  if (state !== "waiting") return null;
  return (
    <May to="hiring.manage">
      <FormDialog
        title={`${candidate.name} at ${employerName}`}
        trigger={openButton("Confirm", { variant: "filled", "aria-label": `Confirm the job at ${employerName}` })}
      >
        {(close) => (
          <ActionForm
            intent="confirmClaim"
            values={{ claimId, revision: String(claim.revision) }}
            done="It is a placement now."
            onDone={close}
          >
            <JobFields job={claim} />
            <TextareaField
              name="evidence"
              label="Evidence (optional)"
              description="How the school knows, such as an offer letter that you have seen."
              rows={2}
            />
            <SubmitButton>Confirm the job</SubmitButton>
          </ActionForm>
        )}
      </FormDialog>
      <ConfirmDialog
        intent="dismissClaim"
        values={{ claimId }}
        question={`Dismiss the job at ${employerName}?`}
        done="They are told why."
        confirmLabel="Dismiss"
        trigger={openButton("Dismiss", { "aria-label": `Dismiss the job at ${employerName}` })}
      >
        <TextareaField name="reason" label="Why" description={`${candidate.name} is mailed this.`} rows={2} />
      </ConfirmDialog>
    </May>
  );
}
