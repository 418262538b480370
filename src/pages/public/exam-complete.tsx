import { IconFlag } from "@tabler/icons-react";
import { type ReactNode, useEffect, useState } from "react";
import { Link, redirect } from "react-router";
import type { Question } from "~/features/assessments/schemas";
import { unsavedAnswers } from "~/features/assessments/ui/answer-saver";
import { ExamProgress } from "~/features/assessments/ui/exam-progress";
import { businessDays } from "~/features/school/labels";
import { MINUTE_MS } from "~/platform/durations";
import { plural, Trans, t } from "~/platform/macros";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import { useHydrated } from "~/ui/use-hydrated";
import type { Route } from "./+types/exam-complete";
import { attemptOfPage } from "./own-attempt";

interface CompletePage {
  attemptId: string;
  minutes: number;
  ranOut: boolean;
  saved: Pick<Question, "id" | "number" | "revision">[];
}

export async function loader({ request, context }: Route.LoaderArgs): Promise<CompletePage> {
  const { attempt, addressOf } = await attemptOfPage(request, context);
  if (!attempt?.submittedAt) throw redirect(attempt ? addressOf(attempt.path) : "/exam-start");
  const { startedAt, submittedAt, deadline } = attempt;
  return {
    attemptId: attempt.id,
    saved: attempt.questions.map(({ id, number, revision }) => ({ id, number, revision })),
    minutes: Math.max(1, Math.round((+submittedAt - +startedAt) / MINUTE_MS)),
    ranOut: deadline !== null && submittedAt >= deadline,
  };
}

function LateAnswers({ attemptId, saved }: CompletePage): ReactNode {
  const unsaved = useHydrated() ? unsavedAnswers(attemptId) : {};
  const late = saved.filter(({ id, revision = -1 }) => (unsaved[id]?.revision ?? -1) > revision);
  if (late.length === 0) return null;
  return (
    <Notice tone="warm" title={t`Some of your work did not reach us in time`}>
      {t`Your latest changes to ${plural({ count: late.length }, { one: "question", other: "questions" })} ${{ numbers: late.map(({ number }) => number).join(", ") }} do not count. If your connection failed, write to us and ask for a new attempt.`}
    </Notice>
  );
}

export default function ExamComplete({ loaderData }: Route.ComponentProps): ReactNode {
  const { minutes, ranOut } = loaderData;
  const {
    contact: { email },
    answerDays,
  } = useSchool();
  const [percent, setPercent] = useState(75);
  useEffect(() => setPercent(100), []);
  return (
    <Sheet
      icon={IconFlag}
      title={t`Assessment Complete!`}
      lead={t`A team member will reach out within ${businessDays(answerDays.from)} with results and next steps.`}
    >
      <ExamProgress percent={percent} />
      <Notice tone="good">
        {ranOut
          ? t`Time ran out, and every answer that was saved is in.`
          : t`Your answers are in, after ${minutes} min.`}{" "}
        <Trans>Please watch your mail.</Trans>
      </Notice>
      <LateAnswers {...loaderData} />
      <Text size="sm" c="dimmed">
        {email ? (
          <Trans>
            Did something go wrong? Write to <a href={`mailto:${email}`}>{email}</a>.
          </Trans>
        ) : (
          <Trans>
            Did something go wrong? Write to <Link to="/#contactUs">us</Link>.
          </Trans>
        )}
      </Text>
      <Group justify="center">
        <Button component={Link} to="/" size="md">
          <Trans>Return Home</Trans>
        </Button>
      </Group>
    </Sheet>
  );
}
