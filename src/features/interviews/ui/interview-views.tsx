import { IconCalendarEvent } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { INTERVIEW_STATES, jobIdOf } from "~/features/interviews/labels";
import type { Interview } from "~/features/interviews/schemas";
import { hirePath } from "~/features/talent/paths";
import { msg, Trans, t } from "~/platform/macros";
import type { Role } from "~/platform/roles";
import { isStaff } from "~/platform/roles";
import { worded } from "~/platform/words";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { Instant } from "~/ui/instant";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Person } from "~/ui/person";
import { PageButton, PageLink } from "~/ui/rights";
import { EmptyState } from "~/ui/surfaces";
import { Tag, type Tone } from "~/ui/tag";
import { CancelDialog } from "./cancel-dialog";
import classes from "./interviews.module.css";

const TONES: Record<string, Tone> = { held: "warm", invited: "warm", booked: "good", Accepted: "good" };

export function InterviewStatus({
  interview: { state, decision, over, process },
}: {
  interview: Interview;
}): ReactNode {
  if (over)
    return (
      <Tag tone="warm">
        <Trans>Awaiting feedback</Trans>
      </Tag>
    );
  // A Pending that the process has left behind is no longer anybody's to decide.
  if (decision === "Pending" && process !== "pending" && process !== "interviewing")
    return (
      <Tag>
        <Trans>Closed</Trans>
      </Tag>
    );
  return <Tag tone={TONES[decision ?? state]}>{decision ?? INTERVIEW_STATES[state]}</Tag>;
}

function When({ interview: { startsAt, state, lastSlotAt } }: { interview: Interview }): ReactNode {
  if (startsAt) return <Instant value={startsAt} />;
  return (
    <Text span inherit c="dimmed">
      {state === "invited" ? (
        <Trans>
          To be picked by <Instant value={lastSlotAt} as="date" />
        </Trans>
      ) : (
        t`No time chosen`
      )}
    </Text>
  );
}

interface InterviewProps {
  interview: Interview;
  viewer: Role;
}

/** The next step, of those that the server allows the viewer. */
export function InterviewAction({
  interview: { id, can, startsAt, decision, over },
  viewer,
  size = "sm",
}: InterviewProps & { size?: "xs" | "sm" }): ReactNode {
  if (can.giveFeedback) {
    return (
      <PageButton to={`/feedback?interview=${id}`} size={size} variant={over ? "filled" : "default"}>
        {decision ? t`See feedback` : t`Give feedback`}
      </PageButton>
    );
  }
  if (viewer !== "student" || !can.book) return null;
  return (
    <ActionForm
      intent="book"
      action="/student_scheduled_interviews"
      values={{ id, ...(startsAt && { from: String(+startsAt) }) }}
    >
      <SubmitButton size={size} variant={startsAt ? "default" : "filled"} w="fit-content">
        {startsAt ? t`Change the time` : t`Pick a time`}
      </SubmitButton>
    </ActionForm>
  );
}

/** The other side, as this role sees it. */
function Counterpart({ interview: { id, candidate, company, interviewer }, viewer }: InterviewProps): ReactNode {
  const name = viewer === "student" ? company : candidate.name;
  const to = isStaff(viewer) ? `/interviews/${id}` : `/interview/${id}`;
  const detail = isStaff(viewer) ? company : interviewer.name;
  return <Person name={name} label={<PageLink to={to}>{name}</PageLink>} detail={detail} />;
}

/** The page's action handles the intents "book", "approve" and "cancel". */
function RowActions({ interview, viewer }: InterviewProps): ReactNode {
  const { id, can, candidate, company, state, over } = interview;
  return (
    <Group gap={6} wrap="nowrap">
      {state === "booked" && !over && !isStaff(viewer) && (
        <PageButton
          to={`/interview/${id}`}
          size="xs"
          aria-label={t`Join: ${viewer === "student" ? company : candidate.name}`}
        >
          <Trans>Join</Trans>
        </PageButton>
      )}
      {(viewer === "student" || state !== "booked" || over) && (
        <InterviewAction interview={interview} viewer={viewer} size="xs" />
      )}
      {can.approve && (
        <ActionButton intent="approve" values={{ id }} primary>
          <Trans>Approve</Trans>
        </ActionButton>
      )}
      {can.offerAgain && (
        <PageButton to={`/interviews/${id}`} variant="default" size="xs" aria-label={t`Edit: ${candidate.name}`}>
          <Trans>Edit</Trans>
        </PageButton>
      )}
      {viewer === "employer" && (interview.endedBy === "candidate" || interview.state === "no_show") && (
        <PageButton to={hirePath(candidate.id, interview.requirement?.id, interview.role)} variant="default" size="xs">
          {" "}
          <Trans>Ask again</Trans>
        </PageButton>
      )}
      {can.cancel && <CancelDialog interview={interview} viewer={viewer} small />}
    </Group>
  );
}

interface InterviewsProps {
  interviews: Interview[];
  viewer: Role;
}

export function InterviewTable({ interviews, viewer }: InterviewsProps): ReactNode {
  return (
    <DataTable
      caption={t`Interviews`}
      rows={interviews}
      columns={{
        [t`Name`]: (interview) => <Counterpart interview={interview} viewer={viewer} />,
        [t`Position`]: ({ role, requirement }) => (
          <>
            {role}
            <Text size="sm" c="dimmed">
              {requirement?.location}
            </Text>
          </>
        ),
        [t`Job ID`]: viewer === "student" && (({ requirement }) => requirement && jobIdOf(requirement)),
        [t`Interview Date`]: (interview) => <When interview={interview} />,
        [t`Status`]: (interview) => <InterviewStatus interview={interview} />,
        [t`Actions`]: (interview) => <RowActions interview={interview} viewer={viewer} />,
      }}
    />
  );
}

const NONE_YET: Partial<Record<Role, ReactNode>> = worded({
  student: msg`When an employer asks to meet you, it shows here and you get a mail.`,
  employer: (
    <>
      <Trans>
        <PageLink to="/View_Candidates">Find a candidate</PageLink> and send a hiring inquiry. They pick the time.
      </Trans>
    </>
  ),
});

export function NoInterviews({ viewer, title }: { viewer: Role; title: string }): ReactNode {
  return (
    <EmptyState icon={IconCalendarEvent} title={title}>
      {NONE_YET[viewer] ?? t`They appear here when a hiring manager sends an inquiry.`}
    </EmptyState>
  );
}

/** The short form, for dashboards. */
export function InterviewAgenda({ interviews, viewer }: InterviewsProps): ReactNode {
  if (interviews.length === 0) return <NoInterviews viewer={viewer} title={t`No interviews coming up`} />;
  return (
    <ul className={classes.agenda}>
      {interviews.map((interview) => (
        <li key={interview.id}>
          <Counterpart interview={interview} viewer={viewer} />
          <div className={classes.when}>
            <When interview={interview} />
            <br />
            {interview.role}
          </div>
          {viewer === "student" && <InterviewAction interview={interview} viewer={viewer} />}
        </li>
      ))}
    </ul>
  );
}
