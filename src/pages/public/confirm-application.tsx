import { IconCircleCheck, IconMailQuestion } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, redirect } from "react-router";
import type { ApplicationToConfirm } from "~/features/admissions/schemas";
import { ASSESSMENT_PATHS } from "~/features/candidates/track-paths";
import { byToken, DONE } from "~/platform/fields";
import { Trans, t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import { Facts } from "~/ui/facts";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/confirm-application";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<ApplicationToConfirm> {
  return api.admissions.getApplicationToConfirm(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(byToken, async (input) => {
      const { statusUrl } = await args.context.api.admissions.confirmApplication(input);
      return statusUrl ? redirect(new URL(statusUrl).pathname) : DONE;
    }),
  );
}

export default function ConfirmApplication({ loaderData: application }: Route.ComponentProps): ReactNode {
  const { first, last, email, course, courseName, submittedAt, confirmed, assessed, hasAssessment, track } =
    application;
  if (confirmed && application.hasSteps) {
    return (
      <Sheet icon={IconCircleCheck} title={t`Your application is confirmed`}>
        <ActionForm>
          <SubmitButton size="md">
            <Trans>See where your application stands</Trans>
          </SubmitButton>
        </ActionForm>
      </Sheet>
    );
  }
  if (confirmed && (assessed || !hasAssessment)) {
    return (
      <Sheet
        icon={IconCircleCheck}
        title={t`Your application is confirmed`}
        lead={
          assessed
            ? t`You have passed the assessment too. The school will write to you about a seat.`
            : t`The school will write to you about a seat.`
        }
      >
        <Button component={Link} to="/" size="md" variant="default">
          <Trans>Return Home</Trans>
        </Button>
      </Sheet>
    );
  }
  if (confirmed) {
    return (
      <Sheet
        icon={IconCircleCheck}
        title={t`Your application is confirmed`}
        lead={t`The next step is the assessment, if you have not taken it yet.`}
      >
        <Button
          component={Link}
          to={`${ASSESSMENT_PATHS[track]}?course=${encodeURIComponent(course)}`}
          state={{ first, last, email }}
          size="md"
        >
          <Trans>Take the assessment</Trans>
        </Button>
      </Sheet>
    );
  }
  return (
    <Sheet icon={IconMailQuestion} title={t`Is this your application?`} lead={t`If it is not, just close this page.`}>
      <Facts
        items={{
          [t`Name`]: fullName(application),
          [t`Program`]: courseName,
          [t`Sent`]: <Instant value={submittedAt} />,
        }}
      />
      <ActionForm>
        <SubmitButton size="md">
          <Trans>Yes, confirm my application</Trans>
        </SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
