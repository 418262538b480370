// Each takes no room when it has nothing to say, but for the tasks.
import type { ReactNode } from "react";
import { Link } from "react-router";
import { REVIEWS_PAGE } from "~/features/admissions/labels";
import { WaitTag } from "~/features/admissions/ui/queue-list";
import { ReviewLines } from "~/features/admissions/ui/steps/scores";
import { APPOINTMENTS_PAGE } from "~/features/appointments/labels";
import { AppointmentLines } from "~/features/appointments/ui/appointment-lines";
import { recordPath } from "~/features/candidates/paths";
import { CREDENTIALS_PAGE } from "~/features/credentials/labels";
import { TASKS_PAGE } from "~/features/desk/labels";
import { AddTask, TaskList } from "~/features/desk/ui/tasks";
import { SCHOOL_JOBS_PAGE } from "~/features/openings/labels";
import { registerPath } from "~/features/training/labels";
import { fullName } from "~/platform/names";
import { formatCount } from "~/platform/ratio";
import { Instant } from "~/ui/instant";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { PageButton, PageLink, useMay } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { useMoney } from "~/ui/use-money";
import type { Today } from "./today";

function Work({
  title,
  all,
  children,
}: {
  title: string;
  all?: ReactNode;
  children: ReactNode[] | undefined;
}): ReactNode {
  if (!children?.length) return null;
  return (
    <Panel title={title} aside={all}>
      <Lines label={title}>{children}</Lines>
    </Panel>
  );
}

const seeAll = (to: string, total = 0): ReactNode => <PageLink to={to}>See all {formatCount(total)}</PageLink>;

const inBrief = (text: string): string => ([...text].length > 140 ? `${[...text].slice(0, 139).join("")}…` : text);

export function TasksPanel({ tasks, colleagues = [] }: Today): ReactNode {
  if (!tasks) return null;
  return (
    <Panel title="Your tasks" aside={<AddTask colleagues={colleagues} />}>
      {tasks.items.length > 0 ? (
        <TaskList tasks={tasks.items} colleagues={colleagues} omit="assignee" />
      ) : (
        <Text c="dimmed">Nothing is due this week.</Text>
      )}
      {tasks.total > tasks.items.length && seeAll(TASKS_PAGE, tasks.total)}
    </Panel>
  );
}

export function MentionsPanel({ mentions }: Today): ReactNode {
  return (
    <Work title="You were mentioned">
      {mentions?.map(({ id, about, author, text }) => (
        <Line key={id} title={<Link to={about.path}>{about.name}</Link>} detail={`${author}: ${inBrief(text)}`} />
      ))}
    </Work>
  );
}

export function ApplicantsPanel({ applicants }: Today): ReactNode {
  return (
    <Work title="Applicants to decide on" all={seeAll("/admin/admissions", applicants?.total)}>
      {applicants?.items.map((item) => (
        <Line
          key={item.id}
          title={<Link to={`/admin/admissions?case=${item.id}`}>{fullName(item)}</Link>}
          detail={item.courseName}
        >
          <WaitTag item={item} />
        </Line>
      ))}
    </Work>
  );
}

export function AdmissionWork({ applicants, reviews, appointments }: Today): ReactNode {
  const steps = applicants?.steps.filter(({ onSchool }) => onSchool > 0);
  return (
    <>
      {!!appointments?.total && (
        <Panel title="Your admission interviews" aside={seeAll(APPOINTMENTS_PAGE, appointments.total)}>
          <AppointmentLines label="Interviews" items={appointments.items} named readOnly />
        </Panel>
      )}
      {!!reviews?.total && (
        <Panel title="Yours to score" aside={seeAll(REVIEWS_PAGE, reviews.total)}>
          <ReviewLines items={reviews.items} />
        </Panel>
      )}
      <Work title="Steps that wait for the school">
        {steps?.map(({ course, courseName, stepId, title, onSchool }) => (
          <Line
            key={course + stepId}
            detail={courseName}
            title={
              <Link to={`/admin/admissions?${new URLSearchParams({ state: "in_step", course, stepId })}`}>{title}</Link>
            }
          >
            <Tag tone="warm">{formatCount(onSchool)}</Tag>
          </Line>
        ))}
      </Work>
    </>
  );
}

export function RegistersPanel({ attention }: Today): ReactNode {
  return (
    <Work title="Registers to take">
      {attention?.registers.map(({ title, cohort, start, unmarked, ...session }) => (
        <Line key={session.id} title={<Link to={registerPath(session)}>{title}</Link>} detail={cohort}>
          <Instant value={start} />
          <Tag tone="warm">{unmarked} not marked</Tag>
        </Line>
      ))}
    </Work>
  );
}

export function ClassesPanel({ classes }: Today): ReactNode {
  return (
    <Work title="Next classes">
      {classes?.map(({ id, title, cohortId, cohort, start }) => (
        <Line key={id} title={title} detail={<Link to={`/cohorts/${cohortId}/gradebook`}>{cohort}</Link>}>
          <Instant value={start} />
          <PageButton to={registerPath({ id, cohortId })} size="xs" variant="default" aria-label={`Register: ${title}`}>
            Register
          </PageButton>
        </Line>
      ))}
    </Work>
  );
}

export function AtRiskPanel({ attention }: Today): ReactNode {
  const may = useMay();
  if (!attention || !may("notes.coaching", "cohorts.teach")) return null;
  const { atRisk, behind } = attention;
  const whole = behind.filter(({ id, students }) => students > atRisk.filter(({ cohortId }) => cohortId === id).length);
  return (
    <Work title="Students at risk">
      {[
        ...atRisk.map(({ id, name, cohortId, cohort, concerns }) => (
          <Line
            key={`${id} ${cohortId}`}
            title={<Link to={may("people.read") ? recordPath(id) : `/cohorts/${cohortId}/students/${id}`}>{name}</Link>}
            detail={cohort}
          >
            {concerns.join(" · ")}
          </Line>
        )),
        ...whole.map(({ id, name, students }) => (
          <Line key={id} title={<Link to={`/cohorts/${id}?behind=on`}>{name}</Link>}>
            {students} falling behind
          </Line>
        )),
      ]}
    </Work>
  );
}

export function LooseEndsPanel({ attention }: Today): ReactNode {
  return (
    <Work title="To settle">
      {attention && [
        ...attention.refunds.map(({ id, name }) => (
          <Line key={id} title={<Link to={recordPath(id, "training")}>{name}</Link>}>
            <Tag tone="warm">Withdrew: decide on a refund</Tag>
          </Line>
        )),
        ...attention.toClose.map(({ id, name }) => (
          <Line key={id} title={<Link to={`/cohorts/${id}`}>{name}</Link>}>
            <Tag tone="warm">Over: graduate its students</Tag>
          </Line>
        )),
      ]}
    </Work>
  );
}

export function ToConfirmPanel({ toConfirm }: Today): ReactNode {
  if (!toConfirm) return null;
  const { claims, jobs, credentials } = toConfirm;
  const more = claims.total - claims.items.length;
  return (
    <Work title="To confirm">
      {[
        ...claims.items.map(({ id, candidate, employerName }) => (
          <Line
            key={id}
            title={<Link to={recordPath(candidate.id, "hiring")}>{candidate.name}</Link>}
            detail={employerName}
          >
            <Tag tone="warm">Got a job</Tag>
          </Line>
        )),
        ...(more > 0
          ? [<Line key="more" title={`${formatCount(more)} more got a job`} detail="They follow these." />]
          : []),
        ...jobs.items.map(({ id, title, company }) => (
          <Line key={id} title={<Link to={`${SCHOOL_JOBS_PAGE}/${id}`}>{title}</Link>} detail={company}>
            <Tag tone="warm">Job to approve</Tag>
          </Line>
        )),
        ...(credentials > 0
          ? [
              <Line key="credentials" title={<Link to={`${CREDENTIALS_PAGE}?state=waiting`}>Outside credentials</Link>}>
                <Tag tone="warm">{formatCount(credentials)}</Tag>
              </Line>,
            ]
          : []),
      ]}
    </Work>
  );
}

export function OverduePanel({ overdue }: Today): ReactNode {
  const formatCents = useMoney();
  return (
    <Work title="Overdue payments" all={seeAll("/admin/payments/overdue", overdue?.total)}>
      {overdue?.items.map(({ id, candidateId, name, cohort, overdueCents }) => (
        <Line key={id} title={<Link to={recordPath(candidateId, "payments")}>{name}</Link>} detail={cohort}>
          {formatCents(overdueCents)}
        </Line>
      ))}
    </Work>
  );
}

export function PaymentsPanel({ orders }: Today): ReactNode {
  const formatCents = useMoney();
  return (
    <Work title="Latest payments" all={<PageLink to="/admin/payments">See all</PageLink>}>
      {orders?.map(({ id, candidateId, name, paidAt, amountCents }) => (
        <Line
          key={id}
          title={candidateId ? <Link to={recordPath(candidateId, "payments")}>{name}</Link> : name}
          detail={<Instant value={paidAt} as="date" />}
        >
          {formatCents(amountCents)}
        </Line>
      ))}
    </Work>
  );
}

export function MessagesPanel({ messages }: Today): ReactNode {
  return (
    <Work title="Messages to answer" all={seeAll("/contact_messages?state=open", messages?.total)}>
      {messages?.items.map(({ id, firstName, lastName, message }) => (
        <Line key={id} title={`${firstName} ${lastName}`} detail={inBrief(message)} />
      ))}
    </Work>
  );
}
