import type { ReactNode } from "react";
import { ApplicationWizard } from "~/features/admissions/ui/wizard";
import type { WizardProps } from "~/features/admissions/ui/wizard-form";
import type { Route } from "./+types/preview-form";

/** Only an admin can read what it shows. */
export async function loader({ params, context: { api } }: Route.LoaderArgs): Promise<WizardProps> {
  const form = await api.forms.getEditableForm({
    course: params.course,
    track: params.track === "bootcamp" ? "bootcamp" : "standard",
  });
  const { items } = await api.training.listProgrammes({ withArchived: true });
  return {
    track: form.track,
    forms: [form],
    programmes: items.filter(({ code }) => code === form.course),
    mode: "preview",
  };
}

export default function PreviewForm({ loaderData }: Route.ComponentProps): ReactNode {
  return <ApplicationWizard {...loaderData} />;
}
