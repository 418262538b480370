import { IconCircleCheck, IconLinkOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { type WorkQuestion, workAnswer } from "~/features/funders/gap-schemas";
import { WorkForm } from "~/features/funders/ui/work-forms";
import { Trans, t } from "~/platform/macros";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/your-work";
import { type OrDeadLink, orDeadLink } from "./dead-link";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<OrDeadLink<WorkQuestion>> {
  return orDeadLink(api.gaps.getWorkQuestion(params));
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(workAnswer, args.context.api.gaps.answerWorkQuestion));
}

export default function YourWork({ loaderData }: Route.ComponentProps): ReactNode {
  if (!loaderData)
    return (
      <Sheet icon={IconLinkOff} title={t`This link no longer works`} lead={t`Please ask the school for a new one.`} />
    );
  const { first, next } = loaderData;
  return next ? (
    <Sheet
      title={t`How is work going, ${first}?`}
      lead={t`Every answer counts, with a job or without. It takes a minute.`}
    >
      <WorkForm key={next.id} question={next} />
    </Sheet>
  ) : (
    <Sheet icon={IconCircleCheck} title={t`Thank you, ${first}`} lead={t`That is all that we need.`}>
      <Link to="/#contactUs">
        <Trans>Something to correct? Contact the school</Trans>
      </Link>
    </Sheet>
  );
}
