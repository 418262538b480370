import type { AppLoadContext } from "react-router";
import {
  byFollowUp,
  byPlacement,
  correctionInput,
  jobEndInput,
  notedAnswerInput,
  placementInput,
} from "~/features/placements/job-schemas";
import { type Submit, withForm } from "~/ui/forms/submit-form";

export function employmentForms({ api: { employment } }: AppLoadContext): Record<string, Submit> {
  return {
    addJob: withForm(placementInput, employment.addJob),
    correctJob: withForm(correctionInput, employment.correctJob),
    endJob: withForm(jobEndInput, employment.endJob),
    reinstateJob: withForm(byPlacement, employment.reinstateJob),
    deleteJob: withForm(byPlacement, employment.deleteJob),
    sendFollowUp: withForm(byFollowUp, employment.sendFollowUp),
    noteAnswer: withForm(notedAnswerInput, employment.noteAnswer),
  };
}
