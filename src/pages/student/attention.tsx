import type { ReactNode } from "react";
import { Link } from "react-router";
import type { OwnApplication } from "~/features/admissions/steps/status-schemas";
import { profileGaps } from "~/features/candidates/profile-gaps";
import type { Interview } from "~/features/interviews/schemas";
import { InterviewAction } from "~/features/interviews/ui/interview-views";
import type { DuePayment } from "~/features/payments/schemas";
import { PayButton } from "~/features/payments/ui/buyer-parts";
import { Trans, t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import { useMoney } from "~/ui/use-money";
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
  applications,
  searching,
}: Pick<OwnRecord, "profile" | "standing"> & {
  unbooked: Interview[];
  due: DuePayment[];
  applications: OwnApplication[];
  searching: boolean;
}): ReactNode {
  const formatCents = useMoney();
  const gaps =
    standing.stage === "hired" || !searching ? [] : profileGaps(profile).map(({ label }) => label.toLowerCase());
  const hidden = standing.available && !standing.sharedWithEmployers;
  const pressing = unbooked.length + due.length + applications.length > 0;
  if (!pressing && gaps.length === 0 && !hidden) return null;
  return (
    <Panel title={t`Needs your attention`}>
      <ul className={classes.tasks}>
        {applications.map(({ id, courseName, theirTurn }) => (
          <Task
            key={id}
            title={t`Your application to ${courseName}`}
            text={theirTurn ? t`The next step is yours.` : t`There is nothing for you to do. We will write to you.`}
          >
            <ActionForm intent="application" values={{ id }}>
              <SubmitButton variant={theirTurn ? "filled" : "default"}>
                <Trans>See where your application stands</Trans>
              </SubmitButton>
            </ActionForm>
          </Task>
        ))}
        {unbooked.map((interview) => (
          <Task
            key={interview.id}
            title={t`${interview.company} would like to interview you`}
            text={t`${interview.role}, ${interview.durationMinutes} minutes, with ${interview.interviewer.name}.`}
          >
            <InterviewAction viewer="student" interview={interview} />
          </Task>
        ))}
        {due.map(({ id, courseName, amountCents, expiresOn }) => (
          <Task
            key={id}
            title={t`Tuition for ${courseName}`}
            text={
              expiresOn
                ? t`${formatCents(amountCents)} to pay by ${formatDate(expiresOn)}.`
                : t`${formatCents(amountCents)} to pay.`
            }
          >
            <PayButton purchaseId={id} />
          </Task>
        ))}
        {gaps.length > 0 && (
          <Task title={t`Your profile is not complete`} text={t`Still missing: ${gaps.join(", ")}.`}>
            <Button component={Link} to="/student_profile" variant={pressing ? "default" : "filled"}>
              <Trans>Complete your profile</Trans>
            </Button>
          </Task>
        )}
        {hidden && (
          <Task title={t`Employers cannot see you`} text={t`The school is ready to show your profile, if you agree.`}>
            <Button component={Link} to="/student_profile#consent" variant="default">
              <Trans>Choose who sees you</Trans>
            </Button>
          </Task>
        )}
      </ul>
    </Panel>
  );
}
