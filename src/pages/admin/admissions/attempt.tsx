import type { ReactNode } from "react";
import { Link } from "react-router";
import type { AttemptReview } from "~/features/assessments/admin-schemas";
import { TASK_PASS_SCORE } from "~/features/assessments/labels";
import {
  AttemptFacts,
  ChoiceReviews,
  Dispute,
  ExtraTimeForm,
  RetakeButton,
  TaskReviews,
} from "~/features/assessments/ui/attempt-review";
import { recordPath } from "~/features/candidates/paths";
import { fullName } from "~/platform/names";
import { ActionButton } from "~/ui/forms/action-button";
import { type FormReply, submitForm } from "~/ui/forms/submit-form";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/attempt";
import { reviewForms } from "./review-forms";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ attempt: AttemptReview; minutes: number }> {
  const attempt = await api.reviews.reviewAttempt(params);
  return { attempt, ...(await api.reviews.getExtraTime({ id: attempt.candidateId })) };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, reviewForms(args.context));
}

export default function Attempt({ loaderData: { attempt, minutes } }: Route.ComponentProps): ReactNode {
  const rerun = attempt.submittedAt && (
    <ActionButton intent="rerun" values={{ attemptId: attempt.id }}>
      Run the tests again
    </ActionButton>
  );
  return (
    <>
      <PageHeader
        title={attempt.title}
        lead={<Link to={recordPath(attempt.candidateId)}>{fullName(attempt)}</Link>}
        back={{ to: "/admin/admissions/attempts", label: "Attempts" }}
      />
      <Columns
        key={attempt.id}
        sideFirst
        side={
          <>
            <Panel title="Result">
              <AttemptFacts attempt={attempt} />
              {attempt.wouldPassWith !== null && (
                <Notice tone="warm" title={`Marked again, this passes with ${attempt.wouldPassWith}`}>
                  <p>An earlier version could not run a right program. Applying the new result mails it to them.</p>
                  <ActionButton intent="rerun" values={{ attemptId: attempt.id }}>
                    Apply the new result
                  </ActionButton>
                </Notice>
              )}
              <Dispute attempt={attempt} />
            </Panel>
            <Panel title="Time and tries">
              <ExtraTimeForm candidateId={attempt.candidateId} minutes={minutes} />
              <RetakeButton attempt={attempt} />
            </Panel>
          </>
        }
      >
        {attempt.answers.some(({ question }) => question.kind === "code") && (
          <Panel title="Coding tasks" aside={rerun}>
            <Text size="sm" c="dimmed">
              {attempt.countsCode
                ? `Each with a score of ${TASK_PASS_SCORE} or more counts as a right answer.`
                : "They are evidence, and do not count towards passing."}
            </Text>
            <TaskReviews attempt={attempt} />
          </Panel>
        )}
        <Panel title="Multiple choice">
          <ChoiceReviews attempt={attempt} />
        </Panel>
      </Columns>
    </>
  );
}
