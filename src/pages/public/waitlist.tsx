import type { ReactNode } from "react";
import { Link } from "react-router";
import { waitlistInput } from "~/features/admissions/schemas";
import { IdentityFields, usePrefill } from "~/features/candidates/ui/identity-fields";
import type { ProgrammePage } from "~/features/school/schemas";
import { programmeOptions } from "~/features/school/ui/programme-options";
import { Trans, t } from "~/platform/macros";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Honeypot, SelectField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { ThankYou } from "~/ui/forms/thank-you";
import { Button } from "~/ui/kit/button";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/waitlist";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<ProgrammePage[]> {
  return Promise.all(
    (await api.training.listProgrammes()).items.map(({ code }) => api.training.getProgrammePage({ code })),
  );
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(waitlistInput, args.context.api.waitlist.joinWaitlist));
}

/** The programs that the visitor may be waiting for: the one they came from, or else the closed ones. */
function awaited(programmes: ProgrammePage[], course: string | undefined): ProgrammePage[] {
  const chosen = programmes.filter(({ code }) => code === course);
  const closed = programmes.filter(({ applicationsOpen }) => !applicationsOpen);
  return [chosen, closed].find((some) => some.length > 0) ?? programmes;
}

export default function Waitlist({ loaderData: programmes }: Route.ComponentProps): ReactNode {
  const form = useActionForm();
  const passedOn = usePrefill();
  const prefill = form.result ? {} : passedOn;
  const { name: school } = useSchool();
  if (programmes.length === 0)
    return (
      <Sheet title={t`Welcome to ${school}!`} lead={t`We are not taking applications yet. Please look again soon.`} />
    );
  return (
    <Sheet
      title={t`Welcome to ${school}!`}
      lead={
        awaited(programmes, passedOn.course).some(({ underway }) => underway)
          ? t`Our current cohort has kicked off. Leave your name and email, and we will tell you when applications reopen.`
          : programmes.some(({ applicationsOpen }) => applicationsOpen)
            ? t`Leave your name and email, and we will tell you when applications for your program open.`
            : t`Applications are closed for now. Leave your name and email, and we will tell you when they open.`
      }
    >
      {programmes.some(({ applicationsOpen }) => applicationsOpen) && (
        <Notice>
          <Trans>
            Open for applications now:{" "}
            {programmes
              .filter(({ applicationsOpen }) => applicationsOpen)
              .map(({ name }) => name)
              .join(", ")}
            . <Link to="/future-cohorts">Apply instead</Link>
          </Trans>
        </Notice>
      )}
      <ActionForm form={form} incomplete={t`Please complete all fields`}>
        <IdentityFields prefill={prefill} />
        <SelectField
          name="course"
          label={t`Program`}
          placeholder={t`Select Program`}
          options={programmeOptions(programmes)}
          defaultValue={prefill.course}
        />
        <Honeypot />
        <SubmitButton size="md">
          <Trans>Submit</Trans>
        </SubmitButton>
      </ActionForm>
      <ThankYou
        form={form}
        title={t`Thank you!`}
        text={t`You are on the waitlist. We will write once, when applications reopen.`}
      >
        <Button component={Link} to="/" size="md">
          <Trans>Return to Home</Trans>
        </Button>
      </ThankYou>
    </Sheet>
  );
}
