import { Button, Group, Text } from "@mantine/core";
import { IconFlag } from "@tabler/icons-react";
import { type ReactNode, useEffect, useState } from "react";
import { Link, redirect } from "react-router";
import type { Question } from "~/features/assessments/schemas";
import { unsavedAnswers } from "~/features/assessments/ui/answer-saver";
import { ExamProgress } from "~/features/assessments/ui/exam-progress";
import { businessDays } from "~/features/school/labels";
import { MINUTE_MS } from "~/platform/time";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import { Notice } from "~/ui/surfaces";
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
    <Notice tone="warm" title="Some of your work did not reach us in time">
      Your latest changes to {late.length === 1 ? "question" : "questions"}{" "}
      {late.map(({ number }) => number).join(", ")} do not count. If your connection failed, write to us and ask for a
      new attempt.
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
      title="Assessment Complete!"
      lead={`A team member will reach out within ${businessDays(answerDays.from)} with results and next steps.`}
    >
      <ExamProgress percent={percent} />
      <Notice tone="good">
        {ranOut ? "Time ran out, and every answer that was saved is in." : `Your answers are in, after ${minutes} min.`}{" "}
        Please watch your mail.
      </Notice>
      <LateAnswers {...loaderData} />
      <Text size="sm" c="dimmed">
        Did something go wrong? Write to{" "}
        {email ? <a href={`mailto:${email}`}>{email}</a> : <Link to="/#contactUs">us</Link>}.
      </Text>
      <Group justify="center">
        <Button component={Link} to="/" size="md">
          Return Home
        </Button>
      </Group>
    </Sheet>
  );
}
