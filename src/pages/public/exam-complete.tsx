import { Button, Group, Progress, Text } from "@mantine/core";
import { IconFlag } from "@tabler/icons-react";
import { type ReactNode, useEffect, useState } from "react";
import { Link, redirect } from "react-router";
import { MINUTE_MS } from "~/platform/time";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import { Notice } from "~/ui/surfaces";
import type { Route } from "./+types/exam-complete";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<{ minutes: number; ranOut: boolean }> {
  const { attempt } = await api.assessments.getCurrentAttempt();
  if (!attempt?.submittedAt) throw redirect(attempt?.path ?? "/exam-start");
  const { startedAt, submittedAt, deadline } = attempt;
  return {
    minutes: Math.max(1, Math.round((+submittedAt - +startedAt) / MINUTE_MS)),
    ranOut: deadline !== null && submittedAt >= deadline,
  };
}

export default function ExamComplete({ loaderData: { minutes, ranOut } }: Route.ComponentProps): ReactNode {
  const { email } = useSchool().contact;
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
      <Notice tone="good">
        {ranOut ? "Time ran out, and every answer that was saved is in." : `Your answers are in, after ${minutes} min.`}{" "}
        Your result comes by mail.
      </Notice>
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
