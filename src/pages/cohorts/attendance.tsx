import { IconChecklist } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Cohort } from "~/features/school/schemas";
import { hoursOf } from "~/features/training/attendance/rules";
import type { CohortAttendance } from "~/features/training/attendance/schemas";
import { registerPath } from "~/features/training/labels";
import { CohortHeader } from "~/features/training/ui/cohort-header";
import { formatInstant } from "~/platform/time";
import { Disclosure } from "~/ui/disclosure";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { ExportButton } from "~/ui/lists/export-button";
import { PageButton } from "~/ui/rights";
import { Columns, EmptyState, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/attendance";

export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ cohort: Cohort; attendance: CohortAttendance }> {
  return { cohort: await api.training.getCohort(params), attendance: await api.attendance.getCohortAttendance(params) };
}

const SHOWN_AT_FIRST = 8;

function SessionLines({ sessions, cohort }: { sessions: CohortAttendance["sessions"]; cohort: Cohort }): ReactNode {
  return (
    <Lines label="Sessions">
      {sessions.map((session) => {
        const { id, title, start, marked, unmarked } = session;
        return (
          <Line
            key={id}
            title={<Link to={registerPath(session)}>{title}</Link>}
            detail={formatInstant(start, cohort.timeZone)}
          >
            <Tag tone={marked > 0 && unmarked === 0 ? "good" : "warm"}>
              {marked === 0 ? "No register" : unmarked > 0 ? `${unmarked} not marked` : "Taken"}
            </Tag>
          </Line>
        );
      })}
    </Lines>
  );
}

export default function CohortAttendancePage({ loaderData: { cohort, attendance } }: Route.ComponentProps): ReactNode {
  const [home, sessions] = [`/cohorts/${cohort.id}`, attendance.sessions.toReversed()];
  const hours = (
    <Panel title="Hours in this cohort">
      <Lines label="Students">
        {attendance.students.map(({ candidateId, name, percent, minutesAttended, minutesHeld }) => (
          <Line
            key={candidateId}
            title={name}
            detail={percent !== null && `${hoursOf(minutesAttended)} of ${hoursOf(minutesHeld)} hours`}
          >
            {percent === null ? "–" : `${percent}%`}
          </Line>
        ))}
      </Lines>
    </Panel>
  );
  return (
    <>
      <CohortHeader cohort={cohort}>
        <ExportButton from={`/api/v1/cohorts/${cohort.id}/attendance/export`} />
        <PageButton to={`${home}/attendance-sheet`} variant="default">
          Sheet to sign
        </PageButton>
        {cohort.mayGrade && (
          <PageButton to={`${home}/attendance-import`} variant="default">
            Import
          </PageButton>
        )}
      </CohortHeader>
      {sessions.length === 0 ? (
        <Panel>
          <EmptyState icon={IconChecklist} title="No session has been held yet">
            Each session of <Link to={`${home}/events`}>the timetable</Link> has its register here from its day on.
          </EmptyState>
        </Panel>
      ) : (
        <Columns side={hours}>
          <Panel title="Registers">
            <SessionLines cohort={cohort} sessions={sessions.slice(0, SHOWN_AT_FIRST)} />
            {sessions.length > SHOWN_AT_FIRST && (
              <Disclosure label="Earlier sessions">
                <SessionLines cohort={cohort} sessions={sessions.slice(SHOWN_AT_FIRST)} />
              </Disclosure>
            )}
            <Text size="sm" c="dimmed">
              A session counts only for those who are marked.
            </Text>
          </Panel>
        </Columns>
      )}
    </>
  );
}
