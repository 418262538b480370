import { randomUUID } from "node:crypto";
import { traverseContractProcedures } from "@orpc/server";
import { expect, test } from "vitest";
import { apiRouter } from "~/main/api-router";
import {
  applicationForm,
  attemptRequest,
  cohortRequest,
  feedbackRequest,
  inquiryRequest,
  PASSWORD,
} from "./support/samples";
import { openSchool } from "./support/school";
import { acceptInvitation, apply, inquire, makeAvailable, sitExam } from "./support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const STUDENT = "student@example.com";

const admin = await school.as("admin");
const employer = await school.as("employer");

async function invitePartner(email: string, details: object) {
  await admin.ok("POST", "partners", { first: "Other", last: "Partner", email, ...details });
  return acceptInvitation(school, email);
}

async function anotherStudent() {
  await sitExam(school.visitor(), "other.student@example.com", 24);
  return acceptInvitation(school, "other.student@example.com");
}

async function instructor() {
  const visitor = await invitePartner("instructor@example.com", { role: "employer", organizationName: "Unused" });
  await school.sql(
    "update users set role = 'instructor', organization_id = null where email = 'instructor@example.com'",
  );
  return visitor;
}

async function unapprovedEmployer() {
  const visitor = await invitePartner("waiting@example.com", { role: "employer", organizationName: "Waiting" });
  await school.sql("update organizations set approved_at = null where name = 'Waiting'");
  return visitor;
}

const [rival] = await school.sql("select organization_id from users where email = 'rival@example.com'");

/** The rows under test belong to the demo student, their university and the first employer's company. */
const callers = {
  visitor: school.visitor(),
  admin,
  employer,
  hr: await school.as("hr"),
  university: await school.as("university"),
  student: await school.as("student"),
  instructor: await instructor(),
  otherEmployer: await school.as("rival"),
  unapprovedEmployer: await unapprovedEmployer(),
  otherHr: await invitePartner("other.hr@example.com", { role: "hr", organizationId: rival.organization_id }),
  otherUniversity: await invitePartner("other.dean@example.com", { role: "university", organizationName: "Elsewhere" }),
  otherStudent: await anotherStudent(),
};
type Caller = keyof typeof callers;

const EVERYONE = Object.keys(callers) as Caller[];
const EMPLOYERS: Caller[] = ["employer", "otherEmployer", "unapprovedEmployer"];
const APPROVED: Caller[] = ["employer", "otherEmployer"];
const COMPANIES: Caller[] = [...EMPLOYERS, "hr", "otherHr"];
const OTHER_EMPLOYERS: Caller[] = ["otherEmployer", "unapprovedEmployer"];

const { id, email } = await school.recordOf(STUDENT);
const interview = await inquire(school, employer, STUDENT);
await school.visitor().ok("POST", interview.path, { start: interview.slots[0] });
const bookingToken = interview.path.split("/")[1];
const attempt = await callers.student.ok("POST", "attempts", attemptRequest(email, { course: "Cyber" }));
const [question] = attempt.questions;
const cohort = await admin.ok("POST", "cohorts", cohortRequest("Matrix"));
const invited = await admin.ok("POST", "partners", {
  first: "In",
  last: "Vited",
  email: "invited@example.com",
  role: "employer",
  organizationName: "New",
});
await apply(school, "applicant@example.com");
await school.visitor().ok("POST", "attempts", attemptRequest("applicant@example.com"));
const mailedToken = async (kind: string) => ({ token: await school.token("applicant@example.com", kind) });
const requirement = { position: "Full-Stack", location: "Ohio", timeline: "4 Weeks", openings: 1 };
const fresh = () => `${randomUUID()}@example.com`;
const passwords = { password: PASSWORD, confirmPassword: PASSWORD };

interface Row {
  /** These get 200, and those in `hidden` 404. Everyone else gets 403, or 401 when not signed in. */
  allowed: Caller[];
  hidden?: Caller[];
  /** Valid input, made anew for each call. */
  input?: () => unknown;
  /** For a call that changes who its caller is. */
  onCopy?: true;
}

const ownerOnly = { allowed: ["student"], hidden: EVERYONE.filter((caller) => caller !== "student") } satisfies Row;
const profileReaders = {
  allowed: ["admin", "student", ...APPROVED],
  hidden: ["otherStudent", "unapprovedEmployer"],
  input: () => ({ id }),
} satisfies Row;

const MATRIX: Record<string, Row> = {
  "auth.signIn": {
    allowed: EVERYONE,
    onCopy: true,
    input: () => ({ email: "other.student@example.com", password: PASSWORD }),
  },
  "auth.getSession": { allowed: EVERYONE },
  "school.getSchool": { allowed: EVERYONE },
  "school.listMailbox": { allowed: ["admin"] },
  "school.listAuditLog": { allowed: ["admin"] },
  "accounts.checkSetupLink": { allowed: [], hidden: EVERYONE, input: () => ({ token: bookingToken }) },
  "accounts.completeSetup": {
    allowed: [],
    hidden: EVERYONE,
    input: () => ({
      token: bookingToken,
      schoolName: "Mine",
      timeZone: "UTC",
      first: "A",
      last: "B",
      email: fresh(),
      ...passwords,
    }),
  },
  "accounts.getInvitation": { allowed: EVERYONE, input: () => ({ token: invited.url.split("/").at(-1) }) },
  "accounts.acceptInvitation": { allowed: [], hidden: EVERYONE, input: () => ({ token: bookingToken, ...passwords }) },
  "accounts.resendInvitation": { allowed: ["admin"], input: () => ({ id: invited.userId }) },
  "accounts.addPartner": {
    allowed: ["admin"],
    input: () => ({ first: "A", last: "B", email: fresh(), role: "employer", organizationName: "C" }),
  },
  "accounts.listPartners": { allowed: ["admin"] },
  "accounts.listOrganizations": { allowed: ["admin"] },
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
  // Last, because it ends everybody's session.
  "auth.signOut": { allowed: EVERYONE },
};

const routes = new Map();
traverseContractProcedures({ router: apiRouter, path: [] }, ({ contract, path }) =>
  routes.set(path.join("."), contract["~orpc"].route),
);

async function call(caller: Caller, name: string, { input = () => ({}), onCopy }: Row) {
  const visitor = onCopy ? school.visitor() : callers[caller];
  if (onCopy) for (const [cookie, value] of callers[caller].cookies) visitor.cookies.set(cookie, value);
  const { method, path } = routes.get(name);
  const given = await input();
  const filled = path.replace(/\{(\w+)\}/g, (_, key) => given[key]);
  if (method !== "GET") return visitor.send(method, filled, given);
  return visitor.send(method, `${filled}?${new URLSearchParams(given)}`);
}

test("the matrix lists every procedure of the router, and no other", () => {
  expect(Object.keys(MATRIX).sort()).toEqual([...routes.keys()].sort());
});

test("lists hold only the caller's own rows", async () => {
  const ids = async (caller: Caller, path: string) =>
    (await callers[caller].ok("GET", path)).items.map((item) => item.id);
  const seeing = async (path: string, wanted: string, among: Caller[]) => {
    const lists = await Promise.all(among.map((caller) => ids(caller, path)));
    return among.filter((_, index) => lists[index].includes(wanted));
  };
  const [ownRequirement] = await ids("employer", "requirements");
  expect(await seeing("candidates?q=amara okafor", id, MATRIX["candidates.listCandidates"].allowed)).toEqual([
    "admin",
    ...APPROVED,
    "university",
  ]);
  expect(
    await seeing("interviews?q=amara", interview.interviewId, MATRIX["interviews.listInterviews"].allowed),
  ).toEqual(["admin", "employer", "hr", "student"]);
  expect(await seeing("requirements", ownRequirement, COMPANIES)).toEqual(["employer", "hr"]);
  expect(
    (await callers.otherEmployer.send("POST", "requirements", { ...requirement, id: ownRequirement })).status,
  ).toBe(404);
});

test.each(Object.entries(MATRIX))("%s", async (name, row) => {
  const expected = {};
  const actual = {};
  for (const caller of EVERYONE) {
    const refusal = caller === "visitor" ? 401 : 403;
    expected[caller] = row.allowed.includes(caller) ? 200 : row.hidden?.includes(caller) ? 404 : refusal;
    const { status, body } = await call(caller, name, row);
    actual[caller] = status;
    if (status !== 200) expect(body).toMatchObject({ code: expect.any(String), message: expect.any(String) });
  }
  expect(actual).toEqual(expected);
});
