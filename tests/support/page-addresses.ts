import type { Page } from "~/pages/route-table";
import { applicationForm, attemptRequest, inquiryRequest } from "./samples";
import { Visitor } from "./visitor";

const STUDENT = "student@example.com";

/** Makes, in a running demo, whatever the pages with an id or a token need, and returns how to open each page. */
export async function preparePages(baseUrl: string) {
  const signedIn = (name: string) => new Visitor(baseUrl).signIn(`${name}@example.com`);
  const visitors = Object.fromEntries(
    await Promise.all(
      ["admin", "employer", "hr", "university", "student"].map(async (role) => [role, await signedIn(role)]),
    ),
  );
  const { admin, employer, student } = visitors;
  const mailed = async (address: string, kind: string) => {
    const { items } = await admin.ok("GET", `mail?to=${address}`);
    return new RegExp(`/${kind}/[\\w-]+`).exec(items.map(({ text }) => text).join("\n"))[0];
  };

  const { candidateId } = (await student.ok("GET", "/api/auth/session")).user;
  const { interviewId } = await employer.ok("POST", "inquiries", inquiryRequest(candidateId));
  const booked = (await employer.ok("GET", "interviews")).items.find(({ state }) => state === "booked");
  const partner = {
    first: "Lee",
    last: "Marsh",
    email: "lee@example.com",
    role: "employer",
    organizationName: "Marsh & Co",
  };
  const invitation = await admin.ok("POST", "partners", partner);
  await new Visitor(baseUrl).ok("POST", "applications", await applicationForm("applicant@example.com"));

  const examinees = {};
  for (const [path, course] of [
    ["/bc-exam", "FullStack"],
    ["/cyber-pt1", "Cyber"],
    ["/exam-complete", "Cyber"],
  ]) {
    examinees[path] = new Visitor(baseUrl);
    const { id } = await examinees[path].ok(
      "POST",
      "attempts",
      attemptRequest(`${path.slice(1)}@example.com`, { course }),
    );
    if (path === "/exam-complete") await examinees[path].ok("POST", `attempts/${id}/submit`);
  }

  const addresses = {
    "/confirm/:token": await mailed("applicant@example.com", "confirm"),
    "/assessment/:token": await mailed("bc-exam@example.com", "assessment"),
    "/book/:token": await mailed(STUDENT, "book"),
    "/invitation/:token": new URL(invitation.url).pathname,
    "/admin/candidates/:id": `/admin/candidates/${candidateId}`,
    "/interview/:id": `/interview/${interviewId}`,
    "/candidate_profile": `/candidate_profile?id=${candidateId}`,
    "/Hire_Candidates_Now": `/Hire_Candidates_Now?id=${candidateId}`,
    "/feedback": `/feedback?interview=${booked.id}`,
    "*": "/no/such/page",
  };
  return {
    visitors,
    addressOf: ({ path }: Page): string => addresses[path] ?? path,
    /** Somebody who may open the page. */
    visitorFor: ({ path, roles }: Page): Visitor =>
      examinees[path] ?? (roles ? visitors[roles[0]] : new Visitor(baseUrl)),
  };
}
