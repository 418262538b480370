import type { ReactNode } from "react";
import type { Wizard } from "~/features/admissions/labels";
import { APPLICATION_INPUTS, type ApplicationInput } from "~/features/admissions/schemas";
import { ApplicationWizard } from "~/features/admissions/ui/wizard";
import type { Programme } from "~/features/training/schemas";
import { pathOf } from "~/pages/route-table";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/apply";

export { clientAction } from "~/ui/forms/client-action";

const wizardOf = (request: Request): Wizard => (pathOf(request) === "/bc-referral-program" ? "bootcamp" : "general");

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ wizard: Wizard; programmes: Programme[] }> {
  return { wizard: wizardOf(request), programmes: (await api.training.listProgrammes()).items };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { submitApplication, submitBootcampApplication } = args.context.api.admissions;
  const applicant =
    ({ first, last, email, course }: ApplicationInput) =>
    () => ({ first, last, email, course });
  const forms = {
    general: withForm(APPLICATION_INPUTS.general, (input) => submitApplication(input).then(applicant(input))),
    bootcamp: withForm(APPLICATION_INPUTS.bootcamp, (input) => submitBootcampApplication(input).then(applicant(input))),
  };
  return submitForm(args, forms[wizardOf(args.request)]);
}

export default function Apply({ loaderData }: Route.ComponentProps): ReactNode {
  return <ApplicationWizard key={loaderData.wizard} {...loaderData} />;
}
