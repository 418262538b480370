import { SHIPPED_ASSESSMENTS } from "~/features/assessments/server/shipped/published";
import { rightAnswers } from "./answer-key";
import { authenticatorCode } from "./authenticator";
import { applicationForm, attemptRequest, inquiryRequest, PASSWORD } from "./samples";
import type { School } from "./school";
import type { Visitor } from "./visitor";

/** Answers the first `score` multiple-choice questions rightly and the rest wrongly. */
export async function answerChoices(visitor: Visitor, attempt, score: number) {
  const key = rightAnswers(attempt.path);
  for (const [index, { id, options }] of attempt.questions.filter(({ kind }) => kind === "choice").entries()) {
    const option = options.find(({ text }) => (text === key[index]) === index < score);
    await visitor.ok("PUT", `attempts/${attempt.id}/answers/${id}`, { optionId: option.id });
  }
}

export async function sitExam(visitor: Visitor, email: string, score: number, course = "FullStack") {
  const attempt = await visitor.ok("POST", "attempts", attemptRequest(email, { course }));
  await answerChoices(visitor, attempt, score);
  await visitor.ok("POST", `attempts/${attempt.id}/submit`);
  return attempt;
}

/** An admin's view of the assessment that is taken at that path. */
export async function assessmentAt(admin: Visitor, path: string) {
  const { title } = SHIPPED_ASSESSMENTS.find((shipped) => shipped.path === path);
  const { assessments } = await admin.ok("GET", "assessment-bank");
  return admin.ok("GET", `assessment-bank/${assessments.find((listed) => listed.title === title).id}`);
}

export async function apply(school: School, email: string, changes = {}) {
  const visitor = school.visitor();
  await visitor.ok("POST", "applications", await applicationForm(email, changes));
  return { visitor, id: (await school.recordOf(email)).id };
}

export async function confirm(school: School, email: string) {
  await school.visitor().ok("POST", `application-confirmations/${await school.token(email, "confirm")}`);
}

export async function acceptInvitation(school: School, email: string, visitor = school.visitor()) {
  await visitor.ok("POST", `invitations/${await school.token(email, "invitation")}`, {
    password: PASSWORD,
    confirmPassword: PASSWORD,
  });
  return visitor;
}

export async function makeAvailable(school: School, admin: Visitor, email: string, changes = {}) {
  const { id } = await apply(school, email, changes);
  await confirm(school, email);
  await admin.ok("PUT", `candidates/${id}/availability`, { available: true });
  return id;
}

export async function inquire(school: School, employer: Visitor, email: string, changes = {}) {
  const { interviewId } = await employer.ok(
    "POST",
    "inquiries",
    inquiryRequest((await school.recordOf(email)).id, changes),
  );
  const path = `bookings/${await school.token(email, "book")}`;
  return { interviewId, path, slots: (await school.visitor().ok("GET", path)).slots };
}

export async function invitePartner(school: School, admin: Visitor, email: string, details = {}) {
  const partner = {
    first: "Other",
    last: "Partner",
    email,
    role: "employer",
    organizationName: "Elsewhere",
    ...details,
  };
  const { userId } = await admin.ok("POST", "partners", partner);
  return Object.assign(await acceptInvitation(school, email), { userId });
}

/** Returns the secret and the recovery codes. */
export async function enableTwoStep(visitor: Visitor, currentPassword = PASSWORD) {
  const { secret } = await visitor.ok("POST", "account/two-step/setup", { currentPassword });
  return { secret, ...(await visitor.ok("POST", "account/two-step", { code: authenticatorCode(secret) })) };
}

export async function grantAnswers(admin: Visitor) {
  const { user } = await admin.ok("GET", "/api/auth/session");
  await admin.ok("POST", "self-identification-grants", { userId: user.id, reason: "The funder's yearly report" });
}
