import type { AppLoadContext } from "react-router";
import { byEnrolment, endingInput, moveInput, refundInput, undoInput } from "~/features/training/roster-schemas";
import { type Submit, withForm } from "~/ui/forms/submit-form";

/** What the buttons beside an enrolment send. */
export function enrolmentForms({ api }: AppLoadContext): Record<string, Submit> {
  return {
    end: withForm(endingInput, api.training.endEnrolments),
    move: withForm(moveInput, api.training.moveEnrolment),
    unmove: withForm(byEnrolment, api.training.takeBackMove),
    reopen: withForm(undoInput, api.training.undoEnding),
    refund: withForm(refundInput, api.training.decideRefund),
  };
}
