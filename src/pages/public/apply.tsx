import type { ReactNode } from "react";
import { redirect } from "react-router";
import type { Wizard } from "~/features/admissions/labels";
import { APPLICATION_INPUTS, type ApplicationInput } from "~/features/admissions/schemas";
import { ApplicationWizard } from "~/features/admissions/ui/wizard";
import type { Programme } from "~/features/school/schemas";
import { pathOf } from "~/pages/route-table";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/apply";

export { clientAction } from "~/ui/forms/client-action";

const wizardOf = (request: Request): Wizard => (pathOf(request) === "/bc-referral-program" ? "bootcamp" : "standard");

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ wizard: Wizard; programmes: Programme[] }> {
  const { items: programmes } = await api.training.listProgrammes();
  const { search, searchParams } = new URL(request.url);
  const wanted = programmes.filter(({ code }) => code === searchParams.get("course"));
  if ((wanted.length > 0 ? wanted : programmes).every(({ applicationsOpen }) => !applicationsOpen))
    throw redirect(`/application${search}`);
  return { wizard: wizardOf(request), programmes };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { submitApplication, submitBootcampApplication } = args.context.api.admissions;
  const applicant =
    ({ first, last, email, course, needsAccommodation }: ApplicationInput) =>
    () => ({ first, last, email, course, acceptTerms: "on", ...(needsAccommodation && { needsAccommodation: "on" }) });
  const forms = {
    standard: withForm(APPLICATION_INPUTS.standard, (input) => submitApplication(input).then(applicant(input))),
    bootcamp: withForm(APPLICATION_INPUTS.bootcamp, (input) => submitBootcampApplication(input).then(applicant(input))),
  };
  return submitForm(args, forms[wizardOf(args.request)]);
}

export default function Apply({ loaderData }: Route.ComponentProps): ReactNode {
  return <ApplicationWizard key={loaderData.wizard} {...loaderData} />;
}
