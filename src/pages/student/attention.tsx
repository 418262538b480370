import { Button, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { profileGaps } from "~/features/candidates/profile-gaps";
import type { Interview } from "~/features/interviews/schemas";
import { InterviewAction } from "~/features/interviews/ui/interview-views";
import type { DuePayment } from "~/features/payments/schemas";
import { formatDate } from "~/platform/time";
import { useMoney } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import classes from "./attention.module.css";
import type { OwnRecord } from "./own-record";

function Task({ title, text, children }: { title: string; text: string; children: ReactNode }): ReactNode {
  return (
    <li>
      <div>
        <strong>{title}</strong>
        <Text size="sm" c="dimmed">
          {text}
        </Text>
      </div>
      {children}
    </li>
  );
}

/** What only the student can move on, most pressing first. */
export function Attention({
  profile,
  standing,
  unbooked,
  due,
}: Pick<OwnRecord, "profile" | "standing"> & { unbooked: Interview[]; due: DuePayment[] }): ReactNode {
  const formatCents = useMoney();
  const gaps = standing.stage === "hired" ? [] : profileGaps(profile).map(({ label }) => label.toLowerCase());
  const hidden = standing.available && !standing.sharedWithEmployers;
  const pressing = unbooked.length + due.length > 0;
  if (!pressing && gaps.length === 0 && !hidden) return null;
  return (
    <Panel title="Needs your attention">
      <ul className={classes.tasks}>
        {unbooked.map((interview) => (
          <Task
            key={interview.id}
            title={`${interview.company} would like to interview you`}
            text={`${interview.role}, ${interview.durationMinutes} minutes, with ${interview.interviewer.name}.`}
          >
            <InterviewAction viewer="student" interview={interview} />
          </Task>
        ))}
        {due.map(({ id, courseName, amountCents, expiresOn }) => (
          <Task
            key={id}
            title={`Tuition for ${courseName}`}
            text={`${formatCents(amountCents)} to pay${expiresOn ? ` by ${formatDate(expiresOn)}` : ""}.`}
          >
            {/* A whole load, since only the payment pages' security policy lets Stripe in. */}
            <Button component={Link} to={`/purchase/${id}`} reloadDocument>
              See the details and pay
            </Button>
          </Task>
        ))}
        {gaps.length > 0 && (
          <Task title="Your profile is not complete" text={`Still missing: ${gaps.join(", ")}.`}>
            <Button component={Link} to="/student_profile" variant={pressing ? "default" : "filled"}>
              Complete your profile
            </Button>
          </Task>
        )}
        {hidden && (
          <Task title="Employers cannot see you" text="The school is ready to show your profile, if you agree.">
            <Button component={Link} to="/student_profile#consent" variant="default">
              Choose who sees you
            </Button>
          </Task>
        )}
      </ul>
    </Panel>
  );
}
