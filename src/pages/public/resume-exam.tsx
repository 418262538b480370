import { IconClipboardList, IconShieldCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, redirect, useSearchParams } from "react-router";
import type { LinkedAttempt } from "~/features/assessments/schemas";
import { ASSESSMENT_PATHS } from "~/features/candidates/track-paths";
import { byToken } from "~/platform/fields";
import { Trans, t } from "~/platform/macros";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/resume-exam";
import { addressFor } from "./own-attempt";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<LinkedAttempt> {
  return api.assessments.getLinkedAttempt(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { resumeAttempt, disownAttempt } = args.context.api.assessments;
  return submitForm(args, {
    resume: withForm(byToken, async (input) => {
      const addressOf = await addressFor(args.context);
      const { path, id } = await resumeAttempt(input);
      return redirect(addressOf(path, id));
    }),
    disown: withForm(byToken, disownAttempt),
  });
}

export default function ResumeExam({
  loaderData: { title, state, startedAt, track, marked, dispute },
}: Route.ComponentProps): ReactNode {
  const disowning = useSearchParams()[0].has("not-me");
  const started = (
    <>
      <Trans>
        The {title} was started with your address on <Instant value={startedAt} />.
      </Trans>
    </>
  );
  if (state === "set_aside") {
    return (
      <Sheet
        icon={IconShieldCheck}
        title={t`This attempt does not count`}
        lead={t`It has been set aside, and the school has been told.`}
      >
        <Button component={Link} to={`${ASSESSMENT_PATHS[track]}?course=`} size="md">
          <Trans>Take the assessment yourself</Trans>
        </Button>
      </Sheet>
    );
  }
  if (dispute === "waiting") {
    return (
      <Sheet
        icon={IconShieldCheck}
        title={t`The school has been told`}
        lead={t`This assessment had been handed in, so it stands until somebody at the school has looked at it. We will mail you their answer.`}
      />
    );
  }
  if (dispute === "upheld") {
    return (
      <Sheet
        icon={IconShieldCheck}
        title={t`This result stands`}
        lead={t`The school has looked at it. If you disagree, please write to us.`}
      />
    );
  }
  if (disowning) {
    return (
      <Sheet icon={IconShieldCheck} title={t`Was this somebody else?`} lead={started}>
        <ActionForm intent="disown">
          <SubmitButton size="md">
            <Trans>This was not me</Trans>
          </SubmitButton>
        </ActionForm>
      </Sheet>
    );
  }
  if (state === "submitted")
    return (
      <Sheet
        icon={IconClipboardList}
        title={t`This assessment is complete`}
        lead={
          marked
            ? t`We have mailed you the result.`
            : t`Your coding tasks are still being scored. We will mail you the result.`
        }
      />
    );
  return (
    <Sheet icon={IconClipboardList} title={t`Carry on where you left off`} lead={started}>
      <ActionForm intent="resume">
        <SubmitButton size="md">
          <Trans>Continue the assessment</Trans>
        </SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
