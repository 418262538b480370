import { type ReactNode, useState } from "react";
import { Link, Navigate } from "react-router";
import type { AssessmentDetails } from "~/features/assessments/admin-schemas";
import { totalScore } from "~/features/assessments/marking";
import type { Answer } from "~/features/assessments/schemas";
import { ExamPaper } from "~/features/assessments/ui/exam-paper";
import { Button } from "~/ui/kit/button";
import { Confirmation, Overlay } from "~/ui/overlay";
import type { Route } from "./+types/preview";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<AssessmentDetails> {
  return api.bank.getAssessment({ ...params, draft: true });
}

export default function Preview({
  loaderData: { id, title, questions, choiceCount },
}: Route.ComponentProps): ReactNode {
  const [answers, setAnswers] = useState<Record<string, Answer>>({});
  const [submitted, setSubmitted] = useState(false);
  const given = Object.entries(answers).map(([questionId, answer]) => ({
    questionId,
    answer,
    testScore: null,
    handScore: null,
  }));
  const editor = `/admin/admissions/assessments/${id}`;
  if (questions.length === 0) return <Navigate to={editor} replace />;
  return (
    <ExamPaper
      title={title}
      questions={questions.map((question, index) => ({ ...question, number: index + 1 }))}
      answers={answers}
      give={(questionId, answer) => setAnswers((before) => ({ ...before, [questionId]: answer }))}
      saved
      runner={{
        url: (questionId) => `/api/v1/assessment-bank/${id}/questions/${questionId}/run`,
        offersHiddenTests: true,
      }}
      submitting={false}
      onSubmit={() => setSubmitted(true)}
      status={
        <span>
          A preview: nothing is saved. <Link to={editor}>Leave</Link>
        </span>
      }
    >
      {submitted && (
        <Overlay label="Preview result" onClose={() => setSubmitted(false)}>
          <Confirmation
            title={`${totalScore({ questions, countsCode: false }, given)} of ${choiceCount} multiple-choice answers right`}
            text="A candidate gets their result by mail."
          >
            <Button component={Link} to={editor} size="md">
              Back to the questions
            </Button>
          </Confirmation>
        </Overlay>
      )}
    </ExamPaper>
  );
}
