import { Button, Text } from "@mantine/core";
import { IconCalendarEvent } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { INTERVIEW_STATES } from "~/features/interviews/labels";
import type { Booking, Interview } from "~/features/interviews/schemas";
import type { Role } from "~/platform/roles";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { Instant } from "~/ui/instant";
import { DataTable } from "~/ui/lists/data-table";
import { Person } from "~/ui/person";
import { EmptyState, Facts, Tag, type Tone } from "~/ui/surfaces";
import classes from "./interviews.module.css";

const TONES: Record<string, Tone> = { invited: "warm", booked: "good", Accepted: "good" };

export function InterviewStatus({ interview: { state, decision } }: { interview: Interview }): ReactNode {
  return <Tag tone={TONES[decision ?? state]}>{decision ?? INTERVIEW_STATES[state]}</Tag>;
}

function When({ interview: { startsAt } }: { interview: Interview }): ReactNode {
  if (startsAt) return <Instant value={startsAt} />;
  return (
    <Text span inherit c="dimmed">
      No time chosen yet
    </Text>
  );
}

/** What the server says that the viewer may do next. */
export function InterviewAction({ interview: { id, can, startsAt, decision } }: { interview: Interview }): ReactNode {
  if (can.giveFeedback) {
    return (
      <Button component={Link} to={`/feedback?interview=${id}`} variant={decision ? "default" : "light"}>
        {decision ? "See feedback" : "Give feedback"}
      </Button>
    );
  }
  if (!can.book) return null;
  return (
    <ActionForm action="/student_scheduled_interviews" values={{ id }}>
      <SubmitButton variant={startsAt ? "default" : "filled"} w="fit-content">
        {startsAt ? "Change the time" : "Pick a time"}
      </SubmitButton>
    </ActionForm>
  );
}

/** The other side, as this role sees it. */
function Counterpart({
  interview: { id, candidate, company, interviewer },
  viewer,
}: {
  interview: Interview;
  viewer: Role;
}): ReactNode {
  const name = viewer === "student" ? company : candidate.name;
  const to = viewer === "admin" ? `/admin/candidates/${candidate.id}` : `/interview/${id}`;
  const detail = viewer === "admin" ? company : `With ${interviewer.name}`;
  return <Person name={name} label={<Link to={to}>{name}</Link>} detail={detail} />;
}

interface InterviewsProps {
  interviews: Interview[];
  viewer: Role;
}

export function InterviewTable({ interviews, viewer }: InterviewsProps): ReactNode {
  return (
    <DataTable
      caption="Interviews"
      rows={interviews}
      columns={{
        Name: (interview) => <Counterpart interview={interview} viewer={viewer} />,
        Position: (interview) => interview.role,
        "Interview Date": (interview) => <When interview={interview} />,
        Status: (interview) => <InterviewStatus interview={interview} />,
        Actions:
          (viewer === "employer" || viewer === "student") && ((interview) => <InterviewAction interview={interview} />),
      }}
    />
  );
}

const NONE_YET: Partial<Record<Role, ReactNode>> = {
  student: "When an employer asks to meet you, it shows here and you get a mail.",
  employer: (
    <>
      <Link to="/View_Candidates">Find a candidate</Link> and send a hiring inquiry. They pick the time.
    </>
  ),
};

export function NoInterviews({ viewer, title }: { viewer: Role; title: string }): ReactNode {
  return (
    <EmptyState icon={IconCalendarEvent} title={title}>
      {NONE_YET[viewer] ?? "They appear here when a hiring manager sends an inquiry."}
    </EmptyState>
  );
}

/** The short form, for dashboards. */
export function InterviewAgenda({ interviews, viewer }: InterviewsProps): ReactNode {
  if (interviews.length === 0) return <NoInterviews viewer={viewer} title="No interviews coming up" />;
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
          {viewer === "student" && <InterviewAction interview={interview} />}
        </li>
      ))}
    </ul>
  );
}

export function InterviewFacts({ interview }: { interview: Omit<Booking, "slots"> }): ReactNode {
  const { role, interviewer, durationMinutes, startsAt, meetingUrl } = interview;
  const link = startsAt && meetingUrl && (
    <a href={meetingUrl} target="_blank" rel="noreferrer">
      {meetingUrl}
    </a>
  );
  return (
    <Facts
      items={{
        When: startsAt && <Instant value={startsAt} />,
        Position: role,
        With: [interviewer.name, interviewer.title].filter(Boolean).join(", "),
        Duration: `${durationMinutes} minutes`,
        "Meeting link": link,
      }}
    />
  );
}
