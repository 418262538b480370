import { IconSchool } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, redirect, useSearchParams } from "react-router";
import type { OwnApplication } from "~/features/admissions/steps/status-schemas";
import { Grades } from "~/features/candidates/ui/grades";
import type { OwnCoach } from "~/features/coaching/schemas";
import { coachTimeInput } from "~/features/coaching/schemas";
import { OwnCoachPanel } from "~/features/coaching/ui/own-coach";
import { interviewItems } from "~/features/interviews/calendar-items";
import type { Interview } from "~/features/interviews/schemas";
import { InterviewAgenda } from "~/features/interviews/ui/interview-views";
import type { OwnAnnouncement } from "~/features/messages/schemas";
import { passwordInput } from "~/features/moodle/schemas";
import { MoodlePasswordDialog } from "~/features/moodle/ui/password-dialog";
import type { DuePayment } from "~/features/payments/schemas";
import { closingInput, signedCopyInput } from "~/features/placements/schemas";
import { type Hiring, HiringPanels } from "~/features/placements/ui/hiring-panels";
import type { Standing } from "~/features/reports/schemas";
import { Tracker } from "~/features/reports/ui/tracker";
import type { OwnAttendance, OwnTerm } from "~/features/training/attendance/schemas";
import { checkInInput } from "~/features/training/attendance/schemas";
import { loadHiring } from "~/pages/own-hiring";
import { byId } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { Trans, t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { Calendar } from "~/ui/calendar/calendar";
import type { CalendarItem } from "~/ui/calendar/entries";
import { ItemList } from "~/ui/calendar/item-list";
import { type Period, readPeriod } from "~/ui/calendar/period";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Uses } from "~/ui/school";
import { CardGrid, EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/dashboard";
import { Attention } from "./attention";
import classes from "./dashboard.module.css";
import { eventItems } from "./event-items";
import { loadOwnRecord, type OwnRecord } from "./own-record";
import { AnnouncementsPanel, AttendancePanel, StartPanel, TodayPanel } from "./term-panels";

export { clientAction } from "~/ui/forms/client-action";

const NEXT_EVENTS = 4;

interface Dashboard extends OwnRecord {
  unbooked: Interview[];
  booked: Interview[];
  due: DuePayment[];
  applications: OwnApplication[];
  hiring: Hiring;
  period: Period;
  scheduled: CalendarItem[];
  nextEvents: CalendarItem[];
  term: OwnTerm | null;
  graduatedWith: OwnAttendance | null;
  coaching: OwnCoach;
  announcements: OwnAnnouncement[];
  moodleUrl: string | null;
  maySetPassword?: true | undefined;
}

export async function loader({ request, context }: Route.LoaderArgs): Promise<Dashboard> {
  const { api } = context;
  const record = await loadOwnRecord(context);
  if (!record.welcomed) throw redirect("/student_info");
  const now = new Date();
  const { from, to, ...period } = readPeriod(request, now, await api.school.getSchool());
  const { pageSize } = LIMITS;
  const [open, interviews, events, nextEvents] = await Promise.all([
    api.interviews.listInterviews({ open: true, pageSize }),
    api.interviews.listInterviews({ from, to, pageSize }),
    api.training.listEvents({ from: from.toISOString(), to: to.toISOString() }),
    api.training.listEvents({ from: now.toISOString(), pageSize: NEXT_EVENTS }),
  ]);
  return {
    ...record,
    ...(await api.moodle.getMoodleLink()),
    unbooked: open.items.filter(({ startsAt }) => !startsAt),
    booked: open.items.filter(({ startsAt }) => startsAt),
    due: (await api.payments.listDuePayments({})).items,
    hiring: await loadHiring(context),
    applications: (await api.applicants.listOwnApplications()).items,
    ...(await api.attendance.getOwnTerm()),
    coaching: await api.coaching.getOwnCoach(),
    announcements: (await api.messages.listOwnAnnouncements()).items,
    period,
    scheduled: [...interviewItems(interviews.items, "student"), ...eventItems(events.items)],
    nextEvents: eventItems(nextEvents.items),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { placements, moodle, applicants, attendance, coaching } = args.context.api;
  return submitForm(args, {
    application: withForm(byId, async (input) =>
      redirect(new URL((await applicants.createStatusLink(input)).url).pathname),
    ),
    checkIn: withForm(checkInInput, attendance.checkIn),
    bookCoach: withForm(coachTimeInput, coaching.bookCoach),
    cancelCoaching: withForm(byId, coaching.cancelCoachTime),
    acceptOffer: withForm(byId, placements.acceptOffer),
    declineOffer: withForm(closingInput, placements.declineOffer),
    returnDocument: withForm(signedCopyInput, placements.returnDocument),
    moodlePassword: withForm(passwordInput, moodle.setMoodlePassword),
  });
}

function noEventsBecause({ cohort }: Standing): string {
  if (!cohort) return t`Lectures and coaching appear here once you have a seat in a cohort.`;
  if (!cohort.running) return t`Your time in this cohort has ended. Its past events are in the calendar.`;
  return t`Lectures and coaching appear here as soon as the school schedules them.`;
}

function noCohortBecause({ stage }: Standing): string {
  return stage === "admitted"
    ? t`You are admitted. The school will write to you about your cohort and its dates.`
    : t`You have no seat yet. The school will write to you when it has decided.`;
}

export default function StudentDashboard({ loaderData }: Route.ComponentProps): ReactNode {
  const { profile, standing, unbooked, booked, period, scheduled, nextEvents, moodleUrl, term } = loaderData;
  const { cohort } = standing;
  const inTerm = term?.phase === "during";
  // The profile is for employers, so it can wait until the search for a job is near.
  const searching =
    standing.available ||
    (term ? term.phase !== "before" && term.endsSoon : !["admitted", "deferred", "withdrew"].includes(standing.stage));
  const [params] = useSearchParams();
  const hasDates = scheduled.length > 0 || params.size > 0 || inTerm || searching;

  return (
    <>
      <PageHeader
        title={t`Student Dashboard`}
        lead={t`Hello, ${profile.first}. Here is where you stand in ${profile.courseName}.`}
      >
        <Button component={Link} to="/student_info" variant="default">
          <Trans>How it works</Trans>
        </Button>
        {moodleUrl && loaderData.maySetPassword && <MoodlePasswordDialog moodleUrl={moodleUrl} />}
        {moodleUrl && (
          <Button component="a" href={moodleUrl} target="_blank" rel="noreferrer">
            <Trans>Open Moodle</Trans>
          </Button>
        )}
      </PageHeader>
      {term?.phase === "before" && <StartPanel term={term} />}
      {term && (inTerm || term.today.length > 0) && <TodayPanel term={term} />}
      <HiringPanels hiring={loaderData.hiring} viewer="student" />
      <Attention
        applications={loaderData.applications}
        searching={searching}
        profile={profile}
        standing={standing}
        unbooked={unbooked}
        due={loaderData.due}
      />
      {booked.length > 0 && (
        <Panel title={t`Interviews`}>
          <InterviewAgenda interviews={booked} viewer="student" />
        </Panel>
      )}
      <AnnouncementsPanel items={loaderData.announcements} />
      <CardGrid>
        <div className={classes.short}>
          <AttendancePanel {...loaderData} />
          <Uses part="coaching">
            <OwnCoachPanel {...loaderData.coaching} />
          </Uses>
          <Panel title={cohort?.name ?? t`Your cohort`}>
            <Text c="dimmed" size="sm">
              {cohort ? `${formatDate(cohort.startsOn)} – ${formatDate(cohort.endsOn)}` : noCohortBecause(standing)}
            </Text>
            {term?.phase === "during" && term.cohort === cohort?.name && term.place && (
              <Text size="sm" style={{ whiteSpace: "pre-line" }}>
                {term.place}
              </Text>
            )}
            {((cohort && term?.phase !== "before") || profile.grades[0] !== null) && (
              <Grades candidate={profile} extras={loaderData.extras} />
            )}
          </Panel>
        </div>
        {(nextEvents.length > 0 || searching) && (
          <Panel title={t`Cohort events`}>
            {nextEvents.length > 0 ? (
              <ItemList items={nextEvents} />
            ) : (
              <EmptyState icon={IconSchool} title={t`No events coming up`}>
                {noEventsBecause(standing)}
              </EmptyState>
            )}
          </Panel>
        )}
        <Panel title={t`Application tracker`}>
          <Tracker standing={standing} />
        </Panel>
      </CardGrid>
      {hasDates && (
        <Panel title={t`Calendar`}>
          <Calendar period={period} items={scheduled} />
        </Panel>
      )}
    </>
  );
}
