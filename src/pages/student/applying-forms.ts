import type { AppLoadContext } from "react-router";
import { jobApplicationInput } from "~/features/openings/schemas";
import { leadInput } from "~/features/openings/search-schemas";
import type { Submit } from "~/ui/forms/submit-form";
import { withForm } from "~/ui/forms/submit-form";

export function applyingForms({ api }: AppLoadContext): Record<string, Submit> {
  return {
    apply: withForm(jobApplicationInput, api.openings.applyForJob),
    addLead: withForm(leadInput, api.jobSearch.addLead),
  };
}
