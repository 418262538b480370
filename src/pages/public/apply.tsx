import type { ReactNode } from "react";
import { data, redirect } from "react-router";
import { wizardForm } from "~/features/admissions/schemas";
import { ApplicationWizard } from "~/features/admissions/ui/wizard";
import type { WizardProps } from "~/features/admissions/ui/wizard-form";
import type { Track } from "~/features/assessments/schemas";
import { pathOf } from "~/pages/own-address";
import { Trans, t } from "~/platform/macros";
import { ownPath } from "~/platform/speech";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/apply";

export { clientAction } from "~/ui/forms/client-action";

const trackOf = (request: Request): Track => (pathOf(request) === "/bc-referral-program" ? "bootcamp" : "standard");

/** With a program in its path it is that program's form, and otherwise the applicant chooses. */
export async function loader({ request, params, context: { api } }: Route.LoaderArgs): Promise<WizardProps> {
  const [track, embedded] = [trackOf(request), pathOf(request) === "/embed/:course"];
  const { course: fixed }: { course?: string } = params;
  const forms = (await api.forms.listForms({ track })).items.filter(
    ({ course }) => !fixed || course.toLowerCase() === fixed.toLowerCase(),
  );
  const programmes = (await api.training.listProgrammes()).items.filter(({ code }) =>
    forms.some(({ course }) => course === code),
  );
  if (forms.length === 0 && (fixed || track === "bootcamp")) throw data(null, { status: 404 });
  const { search, searchParams } = new URL(request.url);
  const wanted = programmes.filter(({ code }) => code === searchParams.get("course"));
  const closed = (wanted.length > 0 ? wanted : programmes).every(({ applicationsOpen }) => !applicationsOpen);
  if (closed && !embedded) throw redirect(`/application${fixed ? `?course=${forms[0]?.course}` : search}`);
  return { track, programmes, forms, ...(embedded && { mode: "embedded" }) };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { submitApplication, submitBootcampApplication } = args.context.api.admissions;
  return submitForm(
    { ...args, params: {} },
    withForm(wizardForm, async (input) => {
      const { next, stoppedBecause } = await (trackOf(args.request) === "bootcamp"
        ? submitBootcampApplication
        : submitApplication)(input);
      const { first, last, email, course, needsAccommodation } = input;
      return {
        first,
        last,
        email,
        course,
        next,
        stopped: stoppedBecause.join("\n\n"),
        acceptTerms: "on",
        ...(needsAccommodation && { needsAccommodation: "on" }),
      };
    }),
  );
}

export default function Apply({ loaderData }: Route.ComponentProps): ReactNode {
  const [first] = loaderData.programmes;
  if (loaderData.mode === "embedded" && first && !first.applicationsOpen) {
    return (
      <Sheet title={t`Applications for ${first.name} are closed`} lead={t`We can tell you when they reopen.`}>
        <Button component="a" href={ownPath(`/application?course=${first.code}`)} target="_blank" size="md">
          <Trans>Join the waitlist</Trans>
        </Button>
      </Sheet>
    );
  }
  return <ApplicationWizard key={loaderData.forms.map(({ course, track }) => course + track).join()} {...loaderData} />;
}
