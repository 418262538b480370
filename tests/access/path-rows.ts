import { randomUUID } from "node:crypto";
import {
  applicationForm,
  attemptRequest,
  cohortRequest,
  feedbackRequest,
  inquiryRequest,
} from "~tests/support/samples";
import { apply, inquire, makeAvailable } from "~tests/support/steps";
import {
  APPROVED,
  admin,
  anyone,
  COMPANIES,
  callers,
  EMPLOYERS,
  EVERYONE,
  employer,
  fresh,
  OTHER_EMPLOYERS,
  type Row,
  STUDENT,
  school,
} from "./cast";

export const { id } = await school.recordOf(STUDENT);
export const interview = await inquire(school, employer, STUDENT);
await school.visitor().ok("POST", interview.path, { start: interview.slots[0] });
const bookingToken = interview.path.split("/")[1];
const attempt = await callers.student.ok("POST", "attempts", attemptRequest(STUDENT, { course: "Cyber" }));
const [question] = attempt.questions;
const cohort = await admin.ok("POST", "cohorts", cohortRequest("Matrix"));
await apply(school, "applicant@example.com");
await school.visitor().ok("POST", "attempts", attemptRequest("applicant@example.com"));
const mailedToken = async (kind: string) => ({ token: await school.token("applicant@example.com", kind) });
export const requirement = { position: "Full-Stack", location: "Ohio", timeline: "4 Weeks", openings: 1 };

const ownerOnly = { allowed: ["student"], hidden: EVERYONE.filter((caller) => caller !== "student") } satisfies Row;
const profileReaders = {
  allowed: ["admin", "student", ...APPROVED],
  hidden: ["otherStudent", "unapprovedEmployer"],
  input: () => ({ id }),
} satisfies Row;

/** From application to hire. */
export const PATH_ROWS: Record<string, Row> = {
  "candidates.listCandidates": { allowed: ["admin", ...EMPLOYERS, "university", "otherUniversity"] },
  "candidates.getProfile": profileReaders,
  "candidates.downloadResume": profileReaders,
  "candidates.downloadPhoto": {
    ...profileReaders,
    allowed: [...profileReaders.allowed, "university"],
    hidden: [...profileReaders.hidden, "otherUniversity"],
  },
  "candidates.setAvailability": { allowed: ["admin"], input: () => ({ id, available: true }) },
  "candidates.setConsent": {
    allowed: ["student", "otherStudent"],
    input: () => ({ audience: "employers", granted: true }),
  },
  "training.listProgrammes": { allowed: EVERYONE },
  "training.listCohorts": { allowed: ["admin"] },
  "training.createCohort": { allowed: ["admin"], input: () => cohortRequest(randomUUID()) },
  "training.saveGrades": { allowed: ["admin"], input: () => ({ id, skills: [1, 2, 3, 4, 5] }) },
  "admissions.submitApplication": { allowed: EVERYONE, input: () => applicationForm(fresh()) },
  "admissions.submitBootcampApplication": anyone(() => applicationForm(fresh(), { bootCamp: "dojo" })),
  "admissions.getApplicationToConfirm": { allowed: EVERYONE, input: () => mailedToken("confirm") },
  "admissions.confirmApplication": { allowed: EVERYONE, input: () => mailedToken("confirm") },
  "admissions.admitToCohort": { allowed: ["admin"], input: () => ({ id, cohortId: cohort.id }) },
  "assessments.listAssessments": { allowed: EVERYONE, input: () => ({ track: "bootcamp" }) },
  "assessments.startAttempt": { allowed: EVERYONE, input: () => attemptRequest(fresh()) },
  "assessments.getCurrentAttempt": { allowed: EVERYONE },
  "assessments.getAttempt": { ...ownerOnly, input: () => ({ id: attempt.id }) },
  "assessments.saveAnswer": {
    ...ownerOnly,
    input: () => ({ id: attempt.id, questionId: question.id, optionId: question.options[0].id }),
  },
  "assessments.submitAttempt": { ...ownerOnly, input: () => ({ id: attempt.id }) },
  "assessments.getLinkedAttempt": { allowed: EVERYONE, input: () => mailedToken("assessment") },
  "assessments.resumeAttempt": { allowed: EVERYONE, input: () => mailedToken("assessment") },
  "assessments.disownAttempt": { allowed: EVERYONE, input: () => mailedToken("assessment") },
  "talent.setSaved": { allowed: APPROVED, hidden: ["unapprovedEmployer"], input: () => ({ id, saved: true }) },
  "talent.listRequirements": { allowed: COMPANIES },
  "talent.addRequirement": { allowed: EMPLOYERS, input: () => requirement },
  "talent.deleteRequirement": {
    allowed: ["employer"],
    hidden: OTHER_EMPLOYERS,
    input: async () => ({ id: (await employer.ok("POST", "requirements", requirement)).id }),
  },
  "interviews.sendInquiry": {
    allowed: APPROVED,
    hidden: ["unapprovedEmployer"],
    input: async () => inquiryRequest(await makeAvailable(school, admin, fresh())),
  },
  "interviews.getBooking": { allowed: EVERYONE, input: () => ({ token: bookingToken }) },
  "interviews.bookSlot": { allowed: EVERYONE, input: () => ({ token: bookingToken, start: interview.slots[0] }) },
  "interviews.createBookingLink": {
    allowed: ["student"],
    hidden: ["otherStudent"],
    input: () => ({ id: interview.interviewId }),
  },
  "interviews.listInterviews": { allowed: ["admin", ...COMPANIES, "student", "otherStudent"] },
  "interviews.getInterview": {
    allowed: ["employer", "hr", "student"],
    hidden: [...OTHER_EMPLOYERS, "otherHr", "otherStudent"],
    input: () => ({ id: interview.interviewId }),
  },
  "interviews.getFeedback": {
    allowed: ["employer"],
    hidden: OTHER_EMPLOYERS,
    input: () => ({ id: interview.interviewId }),
  },
  "interviews.submitFeedback": {
    allowed: ["employer"],
    hidden: OTHER_EMPLOYERS,
    input: () => feedbackRequest({ id: interview.interviewId }),
  },
  "interviews.getCalendarChoice": { allowed: EMPLOYERS },
  "interviews.chooseCalendar": { allowed: EMPLOYERS, input: () => ({ option: "email" }) },
  "reports.getOverview": { allowed: ["admin"] },
  "reports.getStanding": { allowed: ["admin", "student"], hidden: ["otherStudent"], input: () => ({ id }) },
  "reports.getHistory": { allowed: ["admin"], input: () => ({ id }) },
  "privacy.eraseCandidate": { allowed: ["admin"], input: async () => ({ id: (await apply(school, fresh())).id }) },
};
