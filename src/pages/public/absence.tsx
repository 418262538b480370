import { IconCircleCheck, IconLinkOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { BARRIERS } from "~/features/coaching/labels";
import type { AbsenceQuestion } from "~/features/coaching/schemas";
import { absenceAnswer } from "~/features/coaching/schemas";
import { Trans, t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/absence";
import type { OrDeadLink } from "./dead-link";
import { orDeadLink } from "./dead-link";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<OrDeadLink<AbsenceQuestion>> {
  return orDeadLink(api.coaching.getAbsenceQuestion(params));
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(absenceAnswer, args.context.api.coaching.answerAbsenceQuestion));
}

export default function Absence({ loaderData }: Route.ComponentProps): ReactNode {
  if (!loaderData)
    return (
      <Sheet
        icon={IconLinkOff}
        title={t`This link no longer works`}
        lead={t`If something is in your way, we would still like to hear.`}
      >
        <Link to="/#contactUs">
          <Trans>Write to the school</Trans>
        </Link>
      </Sheet>
    );
  const { first, answered } = loaderData;
  if (answered)
    return (
      <Sheet
        icon={IconCircleCheck}
        title={t`Thank you, ${first}`}
        lead={t`A coach will read your answer and get in touch.`}
      />
    );
  const day = formatDate(loaderData.day, "day");
  return (
    <Sheet
      title={t`We missed you, ${first}`}
      lead={t`Only the school's coaches read your answer. It does not change your attendance or your grades.`}
    >
      <ActionForm>
        <ChoiceField name="barrier" label={t`What got in the way on ${day}?`} options={optionsOf(BARRIERS)} />
        <TextareaField name="words" label={t`What would help? (optional)`} rows={3} />
        <SubmitButton size="md">
          <Trans>Send to my coach</Trans>
        </SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
