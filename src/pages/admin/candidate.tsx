import { Button, Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link, redirect } from "react-router";
import { InviteAgain } from "~/features/accounts/ui/invitation-sent";
import { ResetTwoStep } from "~/features/accounts/ui/member-table";
import { admissionInput } from "~/features/admissions/schemas";
import { SeatForm } from "~/features/admissions/ui/seat-form";
import type { AttemptSummary } from "~/features/assessments/admin-schemas";
import { AttemptState, ExtraTimeForm } from "~/features/assessments/ui/attempt-review";
import type { FieldSheet } from "~/features/candidates/field-schemas";
import { answersForm } from "~/features/candidates/field-schemas";
import { availabilityInput } from "~/features/candidates/schemas";
import { AnswersPanel } from "~/features/candidates/ui/answers-panel";
import { FieldsPanel } from "~/features/candidates/ui/fields-panel";
import { Background, ProfileBanner, ResumeDownload } from "~/features/candidates/ui/profile";
import { StageTag } from "~/features/candidates/ui/stage-tag";
import type { CandidateProfile } from "~/features/candidates/views";
import type { Employment } from "~/features/placements/job-schemas";
import { EmploymentPanel } from "~/features/placements/ui/employment-panel";
import { type Hiring, HiringPanels } from "~/features/placements/ui/hiring-panels";
import { holdInput, type LegalHold } from "~/features/privacy/schemas";
import { HoldPanel, isUnderHold } from "~/features/privacy/ui/hold-panel";
import { RecordButtons } from "~/features/records/ui/record-links";
import type { Standing } from "~/features/reports/schemas";
import { History } from "~/features/reports/ui/history";
import { VisibilityPanel } from "~/features/reports/ui/visibility-panel";
import type { Cohort } from "~/features/school/schemas";
import { type Mentor, type Mentorship, mentorshipInput } from "~/features/training/mentor-schemas";
import type { Seat } from "~/features/training/roster-schemas";
import { gradesInput } from "~/features/training/schemas";
import { datesOf } from "~/features/training/ui/cohort-header";
import { EndingNote, EnrolmentActions, EnrolmentTag } from "~/features/training/ui/enrolment-actions";
import { GradesPanel } from "~/features/training/ui/grades-form";
import { MentorPanel } from "~/features/training/ui/mentor-forms";
import { enrolmentForms } from "~/pages/cohorts/enrolment-forms";
import { memberForms } from "~/pages/member-forms";
import { loadHiring } from "~/pages/own-hiring";
import { byId } from "~/platform/fields";
import type { HistoryEntry } from "~/platform/history";
import { fullName } from "~/platform/names";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Disclosure } from "~/ui/disclosure";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { loadAll } from "~/ui/lists/listing";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/candidate";
import { reviewForms } from "./admissions/review-forms";
import { employmentForms } from "./candidates/employment-forms";

export { clientAction } from "~/ui/forms/client-action";

interface CandidateRecord {
  profile: CandidateProfile;
  standing: Standing;
  history: HistoryEntry[];
  cohorts: Cohort[];
  seats: Seat[];
  mentors: Mentor[];
  mentorship: Mentorship;
  attempts: AttemptSummary[];
  extraMinutes: number;
  hiring: Hiring;
  holds: LegalHold[];
  employment: Employment;
  sheet: FieldSheet;
}

export async function loader({ params, context: { api } }: Route.LoaderArgs): Promise<CandidateRecord> {
  const [profile, standing, history, cohorts] = await Promise.all([
    api.candidates.getProfile(params),
    api.reports.getStanding(params),
    api.reports.getHistory(params),
    loadAll(api.training.listCohorts),
  ]);
  return {
    profile,
    standing,
    history: history.items,
    attempts: (await api.reviews.listAttempts({ candidateId: profile.id })).items,
    extraMinutes: (await api.reviews.getExtraTime(params)).minutes,
    hiring: await loadHiring({ api }, profile.id),
    holds: (await api.privacy.listLegalHolds({ candidateId: profile.id })).items,
    employment: await api.employment.getEmployment(params),
    cohorts,
    sheet: (await api.candidates.getFieldSheet(params)).items,
    seats: (await api.training.listSeats(params)).items,
    mentors: await loadAll(api.mentors.listMentors),
    mentorship: await api.mentors.getMentorship(params),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { api } = args.context;
  return submitForm(args, {
    enrol: withForm(admissionInput, api.admissions.admitToCohort),
    fields: withForm(answersForm, api.candidates.saveFieldAnswers),
    grades: withForm(gradesInput, api.training.saveGrades),
    availability: withForm(availabilityInput, api.candidates.setAvailability),
    mentor: withForm(mentorshipInput, api.mentors.setMentorship),
    ...enrolmentForms(args.context),
    ...employmentForms(args.context),
    ...reviewForms(args.context),
    ...memberForms(args.context),
    answers: withForm(byId, api.selfIdentification.getAnswers),
    hold: withForm(holdInput, api.privacy.placeLegalHold),
    liftHold: withForm(holdInput, api.privacy.liftLegalHold),
    erase: withForm(byId, async (input) => {
      await api.privacy.eraseCandidate(input);
      return redirect("/admin_view_candidates");
    }),
  });
}

function CohortPanel({
  profile,
  standing,
  seats,
  cohorts,
}: Pick<CandidateRecord, "profile" | "standing" | "seats" | "cohorts">): ReactNode {
  const enrolled = seats.some(({ status }) => status === "enrolled");
  return (
    <Panel title="Cohort">
      {seats.map((seat) => (
        <Stack key={seat.id} gap={6} align="flex-start">
          <Group gap="xs" justify="space-between" w="100%">
            <Link to={`/cohorts/${seat.cohort.id}`}>{seat.cohort.name}</Link>
            <EnrolmentTag status={seat.status} />
          </Group>
          {seat.endedAt ? (
            <EndingNote seat={seat} />
          ) : (
            <Text size="sm" c="dimmed">
              {datesOf(seat.cohort)}
            </Text>
          )}
          <EnrolmentActions seat={seat} name={fullName(profile)} cohorts={cohorts} />
        </Stack>
      ))}
      {seats.length === 0 && standing.hasAssessment && standing.examFlag !== "pass" && (
        <Text size="sm" c="dimmed">
          This person has not passed the assessment. You can still give them a seat.
        </Text>
      )}
      {seats.length === 0 && <SeatForm cohorts={cohorts.filter(({ course }) => course === profile.course)} />}
      {seats.length > 0 && !enrolled && (
        <Disclosure label="Give another seat">
          <SeatForm cohorts={cohorts.filter(({ phase }) => phase !== "finished")} />
        </Disclosure>
      )}
    </Panel>
  );
}

function EraseButton({ name }: { name: string }): ReactNode {
  return (
    <ConfirmDialog
      intent="erase"
      question={`Delete ${name}?`}
      done="The record is erased."
      confirmLabel="Delete"
      destructive
      trigger={(open) => (
        <Button variant="default" w="fit-content" c="var(--mantine-color-error)" onClick={open}>
          Delete Candidate
        </Button>
      )}
    >
      This erases their profile, files, answers, grades, interviews and account, and cannot be undone. Anonymous counts
      stay. If they are still in training, they count as withdrawn, and their seat is freed.
    </ConfirmDialog>
  );
}

export default function AdminCandidate({
  loaderData: {
    profile,
    standing,
    history,
    cohorts,
    seats,
    mentors,
    mentorship,
    attempts,
    extraMinutes,
    hiring,
    holds,
    employment,
    sheet,
  },
}: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader title="Candidate record" back={{ to: "/admin_view_candidates", label: "Candidates" }}>
        <RecordButtons id={profile.id} />
      </PageHeader>
      <ProfileBanner
        profile={profile}
        facts={{
          Stage: <StageTag stage={standing.stage} />,
          Email: profile.email,
          Phone: profile.phone,
          University: standing.university,
        }}
      >
        {profile.resume && <ResumeDownload resume={profile.resume} />}
      </ProfileBanner>
      <Columns
        key={profile.id}
        sideFirst
        side={
          <>
            {(standing.hasAssessment || attempts.length > 0) && (
              <Panel title="Assessments">
                {attempts.map((attempt) => (
                  <Group key={attempt.id} gap="xs" justify="space-between">
                    <Link to={`/admin/admissions/attempts/${attempt.id}`}>{attempt.title}</Link>
                    <AttemptState attempt={attempt} />
                  </Group>
                ))}
                <ExtraTimeForm candidateId={profile.id} minutes={extraMinutes} />
              </Panel>
            )}
            <CohortPanel {...{ profile, standing, seats, cohorts }} />
            <GradesPanel candidate={profile} override={standing.overallOverride} />
            <VisibilityPanel standing={standing} />
            {standing.mayReadAnswers && <AnswersPanel />}
            {seats.length > 0 && <MentorPanel mentors={mentors} mentorship={mentorship} />}
            {standing.invitedUserId && (
              <Panel title="Student account">
                <Text size="sm" c="dimmed">
                  Invited, but has not set a password yet.
                </Text>
                <InviteAgain userId={standing.invitedUserId} />
              </Panel>
            )}
            {standing.twoStepUserId && (
              <Panel title="Student account">
                <ResetTwoStep userId={standing.twoStepUserId} name={fullName(profile)} />
              </Panel>
            )}
          </>
        }
      >
        <FieldsPanel id={profile.id} sheet={sheet} title="Details" />
        <HiringPanels hiring={hiring} viewer="admin" />
        {(seats.length > 0 || employment.jobs.length > 0) && <EmploymentPanel employment={employment} />}
        <Panel title="History">
          <History entries={history} />
        </Panel>
        <Background profile={profile} />
        <HoldPanel candidateId={profile.id} holds={holds} />
        {!isUnderHold(holds) && <EraseButton name={fullName(profile)} />}
      </Columns>
    </>
  );
}
