import type { ReactNode } from "react";
import { Link } from "react-router";
import { InviteAgain } from "~/features/accounts/ui/invitation-sent";
import { ResetTwoStep } from "~/features/accounts/ui/member-table";
import { CASE_STATES } from "~/features/admissions/labels";
import { SeatForm } from "~/features/admissions/ui/seat-form";
import { reviewPath } from "~/features/assessments/labels";
import { AttemptState, ExtraTimeForm, scoreOf } from "~/features/assessments/ui/attempt-review";
import { RELOCATE_SUMMARY } from "~/features/candidates/labels";
import { AnswersPanel } from "~/features/candidates/ui/answers-panel";
import { Grades } from "~/features/candidates/ui/grades";
import { EducationList, ExperienceList, Resume } from "~/features/candidates/ui/profile";
import { ProjectList } from "~/features/candidates/ui/project-list";
import { CertificatesPanel } from "~/features/certificates/ui/certificate-panels";
import { CredentialDecisions, CredentialsPanel } from "~/features/credentials/ui/credential-parts";
import { WorkGapsPanel } from "~/features/funders/ui/gap-panels";
import { InterviewStatus } from "~/features/interviews/ui/interview-views";
import { ContactPanel } from "~/features/messages/ui/contact-choices";
import { ClaimDecisions } from "~/features/openings/ui/claim-decisions";
import { ClaimsPanel, JobApplicationsPanel, LeadsPanel } from "~/features/openings/ui/search-panels";
import { EmploymentPanel } from "~/features/placements/ui/employment-panel";
import { HiringPanels } from "~/features/placements/ui/hiring-panels";
import { HoldPanel, isUnderHold } from "~/features/privacy/ui/hold-panel";
import { VisibilityPanel } from "~/features/reports/ui/visibility-panel";
import { datesOf } from "~/features/training/ui/cohort-header";
import { EndingNote, EnrolmentActions, EnrolmentTag } from "~/features/training/ui/enrolment-actions";
import { GradesPanel } from "~/features/training/ui/grades-form";
import { MentorPanel } from "~/features/training/ui/mentor-forms";
import { fullName } from "~/platform/names";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Disclosure } from "~/ui/disclosure";
import { Facts } from "~/ui/facts";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { PlaceAsRead } from "~/ui/place";
import { PageLink, useMay } from "~/ui/rights";
import { usePart } from "~/ui/school";
import { CardGrid, Panel } from "~/ui/surfaces";
import { Tag, Tags } from "~/ui/tag";
import type { TabProps } from "./tab-loaders";

function Nothing({ children }: { children: ReactNode }): ReactNode {
  return (
    <Panel>
      <Text c="dimmed">{children}</Text>
    </Panel>
  );
}

export function ProfileTab({ profile, standing }: TabProps<"profile">): ReactNode {
  const { headline, desiredRole, relocate, skills, projects, education, experience, resume, location, place } = profile;
  const facts = {
    Headline: headline,
    "Desired role": desiredRole,
    Location: location && <PlaceAsRead location={location} place={place} />,
    Relocation: relocate && RELOCATE_SUMMARY[relocate],
    University: standing.university,
    "Self-declared skills": skills.length > 0 && <Tags items={skills} />,
  };
  const parts = {
    About: Object.values(facts).some(Boolean) && <Facts items={facts} />,
    Experience: experience.length > 0 && <ExperienceList experience={experience} />,
    Education: education.length > 0 && <EducationList education={education} />,
    Projects: projects.length > 0 && <ProjectList projects={projects} />,
  };
  const filled = Object.entries(parts).filter(([, part]) => part);
  return (
    <>
      {filled.length === 0 && !resume && <Nothing>They have no resume or background on record yet.</Nothing>}
      {filled.map(([title, part]) => (
        <Panel key={title} title={title}>
          {part}
        </Panel>
      ))}
      {standing.mayReadAnswers && <AnswersPanel />}
      {resume && <Resume resume={resume} />}
    </>
  );
}

export function AdmissionsTab({ summary, standing, cases, attempts, extraMinutes }: TabProps<"admissions">): ReactNode {
  return (
    <>
      {cases.length === 0 ? (
        <Nothing>They have not applied.</Nothing>
      ) : (
        <Panel title="Applications">
          <Lines label="Applications">
            {cases.map(({ id, state, courseName, cohort }) => (
              <Line
                key={id}
                title={<Link to={`/admin/admissions?state=${state}&case=${id}`}>{courseName}</Link>}
                detail={cohort}
              >
                <Tag>{CASE_STATES[state]}</Tag>
              </Line>
            ))}
          </Lines>
        </Panel>
      )}
      {(attempts.length > 0 || (extraMinutes !== null && standing.hasAssessment)) && (
        <Panel title="Assessments">
          {attempts.length > 0 && (
            <Lines label="Attempts">
              {attempts.map((attempt) => (
                <Line
                  key={attempt.id}
                  title={<PageLink to={reviewPath(attempt.id)}>{attempt.title}</PageLink>}
                  detail={scoreOf(attempt)}
                >
                  <AttemptState attempt={attempt} />
                </Line>
              ))}
            </Lines>
          )}
          {extraMinutes !== null && <ExtraTimeForm candidateId={summary.id} minutes={extraMinutes} />}
        </Panel>
      )}
    </>
  );
}

function CohortPanel({ profile, standing, seats, cases, cohorts }: TabProps<"training">): ReactNode {
  const seating = useMay()("admissions.decide");
  const enrolled = seats.some(({ status }) => status === "enrolled");
  return (
    <Panel title="Cohort">
      {seats.map((seat) => (
        <Stack key={seat.id} gap={6} align="flex-start">
          <Group gap="xs" justify="space-between" w="100%">
            <PageLink to={`/cohorts/${seat.cohort.id}`}>{seat.cohort.name}</PageLink>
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
      {seats.length === 0 && !seating && <Text c="dimmed">They have no seat yet.</Text>}
      {seating && seats.length === 0 && standing.hasAssessment && standing.examFlag !== "pass" && (
        <Text size="sm" c="dimmed">
          This person has not passed the assessment. You can still give them a seat.
        </Text>
      )}
      {seating && seats.length === 0 && (
        <SeatForm cases={cases} cohorts={cohorts.filter(({ course }) => course === profile.course)} />
      )}
      {seating && seats.length > 0 && !enrolled && (
        <Disclosure label="Give another seat">
          <SeatForm cases={cases} cohorts={cohorts.filter(({ phase }) => phase !== "finished")} />
        </Disclosure>
      )}
    </Panel>
  );
}

export function TrainingTab(tab: TabProps<"training">): ReactNode {
  const { profile, standing, seats, mentors, mentorship } = tab;
  const may = useMay();
  const hasCertificates = usePart("certificates");
  const graded = profile.grades.some((grade) => grade !== null);
  return (
    <CardGrid>
      <CohortPanel {...tab} />
      {tab.certificates && hasCertificates && (
        <CertificatesPanel
          id={profile.id}
          name={fullName(profile)}
          items={tab.certificates}
          lacking={
            seats.filter(({ status }) => status === "graduated").length >
            tab.certificates.filter(({ revokedAt }) => !revokedAt).length
          }
        />
      )}
      {may("cohorts.grade") ? (
        <GradesPanel candidate={profile} override={standing.overallOverride} />
      ) : (
        graded && (
          <Panel title="Grades">
            <Grades candidate={profile} />
          </Panel>
        )
      )}
      {seats.length > 0 && mentors.length > 0 && may("people.edit") && (
        <MentorPanel mentors={mentors} mentorship={mentorship} />
      )}
    </CardGrid>
  );
}

export function HiringTab({
  workGaps,
  standing,
  interviews,
  hiring,
  employment,
  search,
  credentials,
  summary,
}: TabProps<"hiring">): ReactNode {
  const manages = useMay()("hiring.manage");
  return (
    <>
      <ClaimsPanel
        claims={search.claims.filter(({ state }) => state !== "confirmed")}
        actions={(claim) => <ClaimDecisions claim={claim} />}
      />
      <VisibilityPanel standing={standing} />
      <JobApplicationsPanel applications={search.applications} />
      <LeadsPanel leads={search.leads} />
      {interviews.length > 0 && (
        <Panel title="Interviews">
          <Lines label="Interviews">
            {interviews.map((interview) => (
              <Line
                key={interview.id}
                title={<PageLink to={`/interviews/${interview.id}`}>{interview.company}</PageLink>}
                detail={interview.role}
              >
                {interview.startsAt && <Instant value={interview.startsAt} />}
                <InterviewStatus interview={interview} />
              </Line>
            ))}
          </Lines>
        </Panel>
      )}
      <WorkGapsPanel {...workGaps} />
      <HiringPanels hiring={hiring} viewer="staff" />
      {(standing.cohort || employment.jobs.length > 0) && <EmploymentPanel employment={employment} />}
      {(standing.cohort || credentials.length > 0) && (
        <CredentialsPanel
          id={summary.id}
          items={credentials}
          editable={manages}
          decisions={(one) => <CredentialDecisions stored={one} />}
        />
      )}
    </>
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
        <Button variant="default" w="fit-content" style={{ color: "var(--danger)" }} onClick={open}>
          Delete Candidate
        </Button>
      )}
    >
      This erases their profile, files, answers, grades, interviews and account, and cannot be undone. Anonymous counts
      stay. If they are still in training, they count as withdrawn, and their seat is freed.
    </ConfirmDialog>
  );
}

export function PrivacyTab({
  summary,
  standing: { invitedUserId, twoStepUserId },
  holds,
  contact,
}: TabProps<"privacy">): ReactNode {
  const name = fullName(summary);
  const may = useMay();
  return (
    <>
      <Panel title="Student account">
        <Text size="sm" c="dimmed">
          {summary.hasPassword
            ? "They have set a password."
            : invitedUserId
              ? "Invited, but has not set a password yet."
              : "They have not been invited."}
        </Text>
        {invitedUserId && may("people.edit") && <InviteAgain userId={invitedUserId} />}
        {twoStepUserId && may("people.accounts") && <ResetTwoStep userId={twoStepUserId} name={name} />}
      </Panel>
      {contact && <ContactPanel {...contact} />}
      {holds && <HoldPanel candidateId={summary.id} holds={holds} />}
      {holds && !isUnderHold(holds) && <EraseButton name={name} />}
    </>
  );
}
