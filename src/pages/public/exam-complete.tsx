import { Button, Progress } from "@mantine/core";
import { IconFlag } from "@tabler/icons-react";
import { type ReactNode, useEffect, useState } from "react";
import { Link, redirect } from "react-router";
import { Sheet } from "~/ui/sheet";
import { Notice } from "~/ui/surfaces";
import type { Route } from "./+types/exam-complete";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<null> {
  const { attempt } = await api.assessments.getCurrentAttempt();
  if (!attempt?.submittedAt) throw redirect(attempt?.path ?? "/exam-start");
  return null;
}

export default function ExamComplete(): ReactNode {
  const [percent, setPercent] = useState(75);
  useEffect(() => setPercent(100), []);
  return (
    <Sheet
      icon={IconFlag}
      title="Assessment Complete!"
      lead="A team member will reach out within 3 business days with results and next steps."
    >
      <Progress
        value={percent}
        size="sm"
        color="var(--accent)"
        transitionDuration={25 * 65}
        aria-label="Assessment progress"
      />
      <Notice tone="good">Your answers are in, and your score is on its way by mail.</Notice>
      <Button component={Link} to="/" size="md">
        Return Home
      </Button>
    </Sheet>
  );
}
