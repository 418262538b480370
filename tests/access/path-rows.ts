import { randomUUID } from "node:crypto";
import {
  applicationForm,
  attemptRequest,
  cohortRequest,
  feedbackRequest,
  formOf,
  inquiryRequest,
} from "~tests/support/samples";
import { apply, assessmentAt, inquire, makeAvailable, sitExam } from "~tests/support/steps";
import {
  APPROVED,
  admin,
  adminOnly,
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
const code = { questionId: attempt.questions[7].id, language: "javascript", code: "1" };
await callers.student.ok("PUT", `attempts/${attempt.id}/answers/${code.questionId}`, code);
const cyber = await assessmentAt(admin, "/cyber-pt1");
const cohort = await admin.ok("POST", "cohorts", cohortRequest("Matrix"));
await apply(school, "applicant@example.com");
await school.visitor().ok("POST", "attempts", attemptRequest("applicant@example.com"));
const [queued] = (await admin.ok("GET", "admission-cases?q=applicant@")).items;
const disputed = await sitExam(school.visitor(), "disowner@example.com", 0);
await school.visitor().ok("POST", `attempt-links/${await school.token("disowner@example.com", "assessment")}/disown`);
const sheet = () => formOf({ file: new File([`first,last,email\nA,B,${fresh()}`], "people.csv") });
const mailedToken = async (kind: string) => ({ token: await school.token("applicant@example.com", kind) });
export const requirement = { position: "Full-Stack", location: "Ohio", timeline: "4 Weeks", openings: 1 };

const ownerOnly = { allowed: ["student"], hidden: EVERYONE.filter((caller) => caller !== "student") } satisfies Row;
export const profileReaders = {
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
  "training.createCohort": { allowed: ["admin"], input: () => cohortRequest(randomUUID()) },
  "training.saveGrades": { allowed: ["admin"], input: () => ({ id, skills: [1, 2, 3, 4, 5] }) },
  "admissions.submitApplication": { allowed: EVERYONE, input: () => applicationForm(fresh()) },
  "admissions.submitBootcampApplication": anyone(() => applicationForm(fresh(), { bootCamp: "dojo" })),
  "admissions.getApplicationToConfirm": { allowed: EVERYONE, input: () => mailedToken("confirm") },
  "admissions.confirmApplication": { allowed: EVERYONE, input: () => mailedToken("confirm") },
  "admissions.decide": adminOnly(() => ({ caseIds: [queued.id], outcome: "admitted" })),
  "admissions.getSeatOffer": anyone(() => mailedToken("seat")),
  "admissions.declineSeat": anyone(() => mailedToken("seat")),
  "admissions.listCases": adminOnly(),
  "admissions.countCases": adminOnly(),
  "admissions.getCase": adminOnly(() => ({ id: queued.id })),
  "admissions.downloadApplicationResume": adminOnly(
    async () => (await school.sql("select id from applications where candidate_id = $1", id))[0],
  ),
  "admissions.getAdmissionRules": adminOnly(),
  "admissions.setAdmissionRules": adminOnly(() => ({ retryWaitDays: 90 })),
  "admissions.setOpening": adminOnly(() => ({ course: "Cyber", open: true })),
  "admissions.admitToCohort": { allowed: ["admin"], input: () => ({ id, cohortId: cohort.id }) },
  "assessments.listAssessments": { allowed: EVERYONE, input: () => ({ track: "bootcamp" }) },
  "assessments.startAttempt": { allowed: EVERYONE, input: () => attemptRequest(fresh()) },
  "assessments.getCurrentAttempt": { allowed: EVERYONE },
  "assessments.getAttempt": { ...ownerOnly, input: () => ({ id: attempt.id }) },
  "assessments.saveAnswer": {
    ...ownerOnly,
    input: () => ({ id: attempt.id, questionId: question.id, optionId: question.options[0].id }),
  },
  "assessments.runAnswer": { ...ownerOnly, input: () => ({ ...code, id: attempt.id }) },
  "assessments.submitAttempt": { ...ownerOnly, input: () => ({ id: attempt.id }) },
  "reviews.listAttempts": adminOnly(),
  "reviews.reviewAttempt": adminOnly(() => ({ id: attempt.id })),
  "reviews.scoreByHand": adminOnly(() => ({ ...code, id: attempt.id, score: 50 })),
  "reviews.rerunTests": adminOnly(() => ({ id: attempt.id })),
  "reviews.grantRetake": adminOnly(() => ({ id: attempt.id })),
  "reviews.settleDispute": adminOnly(() => ({ id: disputed.id, ruling: "upheld" })),
  "reviews.getExtraTime": adminOnly(() => ({ id })),
  "reviews.setExtraTime": adminOnly(() => ({ id, minutes: 10 })),
  "bank.copyAssessment": adminOnly(() => ({ title: fresh(), from: cyber.id })),
  "bank.getBank": adminOnly(),
  "bank.getAssessment": adminOnly(() => ({ id: cyber.id })),
  "bank.tryTask": adminOnly(() => ({ ...code, id: cyber.id })),
  "bank.assignAssessments": adminOnly(() => ({ course: "Cyber", standard: cyber.id, bootcamp: cyber.id })),
  "bank.setRules": adminOnly(() => ({ id: cyber.id, passMark: 11 })),
  "bank.saveQuestion": adminOnly(() => ({
    id: cyber.id,
    questionId: randomUUID(),
    kind: "choice",
    page: 1,
    prompt: "Which?",
    options: ["a", "b", "c", "d"],
    key: 1,
  })),
  "bank.deleteQuestion": adminOnly(() => ({ id: cyber.id, questionId: question.id })),
  "assessments.getLinkedAttempt": { allowed: EVERYONE, input: () => mailedToken("assessment") },
  "assessments.leaveAttempt": { allowed: EVERYONE, input: () => ({ id: crypto.randomUUID() }) },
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
    hidden: [...OTHER_EMPLOYERS, "hr", "otherHr"],
    input: () => ({ id: interview.interviewId }),
  },
  "interviews.submitFeedback": {
    allowed: ["employer"],
    hidden: [...OTHER_EMPLOYERS, "hr", "otherHr"],
    input: () => feedbackRequest({ id: interview.interviewId }),
  },
  "interviews.getCalendarChoice": { allowed: EMPLOYERS },
  "interviews.chooseCalendar": { allowed: EMPLOYERS, input: () => ({ option: "email" }) },
  "reports.getOverview": { allowed: ["admin"] },
  "reports.listFailedJobs": { allowed: ["admin"] },
  "reports.retryFailedJobs": { allowed: ["admin"], input: () => ({ kind: "deliver-mail" }) },
  "reports.getStanding": { allowed: ["admin", "student"], hidden: ["otherStudent"], input: () => ({ id }) },
  "reports.getHistory": { allowed: ["admin"], input: () => ({ id }) },
  "spreadsheets.importCandidates": adminOnly(sheet),
  "spreadsheets.importWithProgress": adminOnly(sheet),
  "spreadsheets.exportCandidates": adminOnly(),
  "privacy.eraseCandidate": { allowed: ["admin"], input: async () => ({ id: (await apply(school, fresh())).id }) },
};
