import type { ReactNode } from "react";
import { Form, useSearchParams } from "react-router";
import type { Cohort } from "~/features/school/schemas";
import { attendanceOf, EXCUSED_HOURS, hoursOf, MARKS, minutesOf } from "~/features/training/attendance/rules";
import type { CohortAttendance } from "~/features/training/attendance/schemas";
import { attendanceQuery } from "~/features/training/attendance/schemas";
import classes from "~/features/training/ui/attendance/attendance.module.css";
import { addDays, dateIn, formatInstant } from "~/platform/time";
import { Button } from "~/ui/kit/button";
import { TextInput } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { Text, Title } from "~/ui/kit/text";
import { readQuery } from "~/ui/lists/listing";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/attendance-sheet";

export async function loader({
  request,
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ cohort: Cohort; attendance: CohortAttendance }> {
  const period = readQuery(request, attendanceQuery.omit({ id: true }));
  return {
    cohort: await api.training.getCohort(params),
    attendance: await api.attendance.getCohortAttendance({ ...period, id: params.id }),
  };
}

function Week({
  cohort,
  attendance: { students, excused },
  sessions,
}: Route.ComponentProps["loaderData"] & Pick<CohortAttendance, "sessions">): ReactNode {
  const { timeZone } = cohort;
  const heading = `${useSchool().name}: ${cohort.name}, week of ${formatInstant(sessions[0]?.start ?? "", timeZone, "date")}`;
  return (
    <section className={classes.week}>
      <Title order={2} fz="1.125rem" mb="xs">
        {heading}
      </Title>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
      <div className={classes.sheet} tabIndex={0}>
        <table aria-label={heading}>
          <thead>
            <tr>
              <th scope="col">Student</th>
              {sessions.map((session) => (
                <th key={session.id} scope="col">
                  {formatInstant(session.start, timeZone, "shortDay")}
                  <br />
                  {formatInstant(session.start, timeZone, "time")}
                  <br />
                  {hoursOf(minutesOf(session))} h
                </th>
              ))}
              <th scope="col">Hours attended</th>
              <th scope="col">Hours held</th>
              <th scope="col" style={{ width: "25%" }}>
                Student's signature
              </th>
            </tr>
          </thead>
          <tbody>
            {students.map(({ candidateId, name, marks }) => {
              const own = sessions.map(
                (session) => marks.flatMap((mark) => (mark.eventId === session.id ? { ...session, ...mark } : []))[0],
              );
              const { minutesAttended, minutesHeld } = attendanceOf(
                own.flatMap((mark) => mark ?? []),
                excused,
              );
              return (
                <tr key={candidateId}>
                  <th scope="row">{name}</th>
                  {own.map((mark, index) => (
                    <td key={sessions[index]?.id}>
                      {mark
                        ? `${MARKS[mark.status].charAt(0)}${mark.minutesMissed ? ` ${mark.minutesMissed}` : ""}`
                        : "–"}
                    </td>
                  ))}
                  <td>{hoursOf(minutesAttended)}</td>
                  <td>{hoursOf(minutesHeld)}</td>
                  <td />
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <Text size="xs" mt="xs">
        P present, L late with the minutes missed, E excused, A absent, – not marked. Excused hours{" "}
        {EXCUSED_HOURS[excused].toLowerCase()}.
      </Text>
      <div className={classes.signatures}>
        <span>Instructor's signature and date</span>
        <span>Verified by, and date</span>
      </div>
    </section>
  );
}

export default function AttendanceSheet({ loaderData }: Route.ComponentProps): ReactNode {
  const [{ cohort, attendance }, [params]] = [loaderData, useSearchParams()];
  const weeks = new Map<string, CohortAttendance["sessions"]>();
  for (const session of attendance.sessions.filter(({ marked }) => marked > 0)) {
    const day = dateIn(session.start, cohort.timeZone);
    const monday = addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
    weeks.set(monday, [...(weeks.get(monday) ?? []), session]);
  }
  return (
    <>
      <PageHeader
        title="Attendance sheet"
        lead={cohort.courseName}
        back={{ to: `/cohorts/${cohort.id}/attendance`, label: "Attendance" }}
      >
        <Button onClick={() => print()}>Print</Button>
      </PageHeader>
      <Form data-screen-only>
        <Group align="end">
          <TextInput type="date" name="from" label="From" defaultValue={params.get("from") ?? ""} />
          <TextInput type="date" name="to" label="To" defaultValue={params.get("to") ?? ""} />
          <Button type="submit" variant="default" size="md">
            Show
          </Button>
        </Group>
      </Form>
      {weeks.size === 0 && <Notice>No register was taken in this time.</Notice>}
      {[...weeks].map(([monday, sessions]) => (
        <Week key={monday} {...loaderData} sessions={sessions} />
      ))}
    </>
  );
}
