import { randomUUID } from "node:crypto";
import { afterAll, vi } from "vitest";
import { openSchool } from "~tests/support/school";
import { acceptInvitation, invitePartner, sitExam } from "~tests/support/steps";

// A worker keeps its modules, so the next file that imports this one would get a school that has closed.
afterAll(() => void vi.resetModules());

export const school = await openSchool("demo", { RATE_LIMITS: "off" });
export const STUDENT = "student@example.com";

export const admin = await school.as("admin");
export const employer = await school.as("employer");

async function anotherStudent() {
  await sitExam(school.visitor(), "other.student@example.com", 24);
  return acceptInvitation(school, "other.student@example.com");
}

async function instructor(email: string) {
  await admin.ok("POST", "team", { first: "Ines", last: "Tutor", email, role: "instructor" });
  return acceptInvitation(school, email);
}

async function unapprovedEmployer() {
  const visitor = await invitePartner(school, admin, "waiting@example.com", {
    role: "employer",
    organizationName: "Waiting",
  });
  await school.sql("update organizations set approved_at = null where name = 'Waiting'");
  return visitor;
}

/** With every permission that a limit leaves, at a campus that has none of the rows under test. */
async function atAnotherCampus(email: string) {
  const campus = await admin.ok("POST", "campuses", { name: "Faraway", timeZone: "America/Denver" });
  await admin.ok("POST", "team", { first: "Far", last: "Away", email, role: "admin", campusIds: [campus.id] });
  return acceptInvitation(school, email);
}

const [rival] = await school.sql("select organization_id from users where email = 'rival@example.com'");

/** The rows under test belong to the demo student, their university and the first employer's company. */
export const callers = {
  visitor: school.visitor(),
  admin,
  employer,
  hr: await school.as("hr"),
  university: await school.as("university"),
  student: await school.as("student"),
  instructor: await school.as("instructor"),
  admissions: await school.as("admissions"),
  coach: await school.as("coach"),
  finance: await school.as("finance"),
  partnerships: await school.as("partnerships"),
  viewer: await school.as("viewer"),
  otherCampus: await atAnotherCampus("faraway@example.com"),
  otherInstructor: await instructor("other.instructor@example.com"),
  otherEmployer: await school.as("rival"),
  unapprovedEmployer: await unapprovedEmployer(),
  otherHr: await invitePartner(school, admin, "other.hr@example.com", {
    role: "hr",
    organizationId: rival.organization_id,
  }),
  otherUniversity: await invitePartner(school, admin, "other.dean@example.com", {
    role: "university",
    organizationName: "Elsewhere",
  }),
  otherStudent: await anotherStudent(),
};
export type Caller = keyof typeof callers;

export const EVERYONE = Object.keys(callers) as Caller[];
export const EMPLOYERS: Caller[] = ["employer", "otherEmployer", "unapprovedEmployer"];
export const APPROVED: Caller[] = ["employer", "otherEmployer"];
export const COMPANIES: Caller[] = [...EMPLOYERS, "hr", "otherHr"];
export const OTHER_EMPLOYERS: Caller[] = ["otherEmployer", "unapprovedEmployer"];

export const OFFICE: Caller[] = ["admin", "admissions", "coach", "finance", "partnerships", "viewer", "otherCampus"];
export const STAFF: Caller[] = [...OFFICE, "instructor", "otherInstructor"];
export const SIGNED_IN = EVERYONE.filter((caller) => caller !== "visitor");

export const fresh = () => `${randomUUID()}@example.com`;

export interface Row {
  /** These get 200, and those in `hidden` 404. Everyone else gets 403, or 401 when not signed in. */
  allowed: Caller[];
  hidden?: Caller[];
  /** Valid input, made anew after each call that was let in, and for each caller if it takes one. */
  input?: (caller: Caller) => unknown;
  /** What the allowed get in place of 200, where the call cannot succeed for all of them in one state. */
  answer?: number;
  /** For a call that changes who its caller is. */
  onCopy?: true;
}

export const adminOnly = (input?: Row["input"]): Row => ({ allowed: ["admin"], input });

export const anyone = (input?: Row["input"]): Row => ({ allowed: EVERYONE, input });
