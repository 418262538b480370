import { IconCircleCheck, IconLinkOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { type FollowUpQuestion, followUpReply } from "~/features/placements/job-schemas";
import { FollowUpForm } from "~/features/placements/ui/follow-up-form";
import { Trans, t } from "~/platform/macros";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/follow-up";
import { type OrDeadLink, orDeadLink } from "./dead-link";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<OrDeadLink<FollowUpQuestion>> {
  return orDeadLink(api.employment.getFollowUp(params));
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(followUpReply, args.context.api.employment.answerFollowUp));
}

export default function FollowUp({ loaderData }: Route.ComponentProps): ReactNode {
  if (!loaderData) {
    return (
      <Sheet
        icon={IconLinkOff}
        title={t`This link no longer works`}
        lead={t`A follow-up's link works for 60 days. We would still like to hear how work is going.`}
      >
        <Link to="/#contactUs">
          <Trans>Tell the school, or ask for a new link</Trans>
        </Link>
      </Sheet>
    );
  }
  const { first, courseName, answered, knownJob } = loaderData;
  if (answered) {
    return (
      <Sheet
        icon={IconCircleCheck}
        title={t`Thank you, ${first}`}
        lead={t`We have your answer. It helps future students know what to expect.`}
      >
        <Link to="/#contactUs">
          <Trans>Something to correct? Contact the school</Trans>
        </Link>
      </Sheet>
    );
  }
  return (
    <Sheet
      title={t`How is work going, ${first}?`}
      lead={t`We ask our ${courseName} graduates, with a job or without. It takes a minute.`}
    >
      <FollowUpForm knownJob={knownJob} />
    </Sheet>
  );
}
