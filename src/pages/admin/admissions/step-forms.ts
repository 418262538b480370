import type { AppLoadContext } from "react-router";
import {
  assignmentInput,
  byStep,
  documentVerdict,
  lastDayInput,
  overruleInput,
  skipInput,
} from "~/features/admissions/steps/case-schemas";
import { markInput } from "~/features/appointments/schemas";
import { byId } from "~/platform/fields";
import type { Submit } from "~/ui/forms/submit-form";
import { withForm } from "~/ui/forms/submit-form";
/** What can be done about a case's steps, by intent. */
export function stepForms({ api: { steps, appointments } }: AppLoadContext): Record<string, Submit> {
  return {
    overrule: withForm(overruleInput, steps.overruleFinding),
    check: withForm(documentVerdict, steps.checkStepDocument),
    assign: withForm(assignmentInput, steps.addReviewer),
    unassign: withForm(byId, steps.removeReviewer),
    skip: withForm(skipInput, steps.skipStep),
    unskip: withForm(byStep, steps.unskipStep),
    lastDay: withForm(lastDayInput, steps.setLastDay),
    accepted: withForm(byId, steps.recordAcceptance),
    link: withForm(byId, steps.mailStatusLink),
    mark: withForm(markInput, appointments.markAppointment),
  };
}
