import { IconCircleCheck, IconLinkOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { employersWord, type JobToConfirm } from "~/features/funders/gap-schemas";
import { Trans, t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { Facts } from "~/ui/facts";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, TextField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/confirm-job";
import { type OrDeadLink, orDeadLink } from "./dead-link";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<OrDeadLink<JobToConfirm>> {
  return orDeadLink(api.gaps.getJobToConfirm(params));
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(employersWord, args.context.api.gaps.confirmJob));
}

export default function ConfirmJob({ loaderData }: Route.ComponentProps): ReactNode {
  if (!loaderData)
    return (
      <Sheet icon={IconLinkOff} title={t`This link no longer works`} lead={t`Please ask the school for a new one.`} />
    );
  const { name, employerName, role, startsOn, endedOn, answered } = loaderData;
  if (answered) return <Sheet icon={IconCircleCheck} title={t`Thank you`} lead={t`That is all that we need.`} />;
  return (
    <Sheet title={t`Can you confirm this job?`} lead={t`${name} has agreed that we ask you.`}>
      <Facts
        items={{
          [t`Employer`]: employerName,
          [t`Job title`]: role,
          [t`Start date`]: formatDate(startsOn),
          ...(endedOn && { [t`Last day`]: formatDate(endedOn) }),
        }}
      />
      <ActionForm>
        <ChoiceField
          name="verdict"
          label={t`Is this correct?`}
          options={optionsOf({ confirmed: t`Yes`, denied: t`No` })}
          initial={[]}
        />
        <TextField name="signedBy" label={t`Your name and job title`} autoComplete="name" />
        <SubmitButton size="md">
          <Trans>Send my answer</Trans>
        </SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
