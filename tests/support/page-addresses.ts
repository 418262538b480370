import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import type { Page } from "~/pages/route-table";
import {
  applicationForm,
  attemptRequest,
  inquiryRequest,
  PASSWORD,
  passwordPair,
  registrationRequest,
} from "./samples";
import { Visitor } from "./visitor";

const STUDENT = "student@example.com";

/** Feedback is for the panel only, so the HR user has to be on it. */
async function bookWithHr(admin: Visitor, employer: Visitor, hr: Visitor): Promise<string> {
  const asked = (await employer.ok("GET", "interviews")).items.map(({ candidate }) => candidate.id);
  const { id } = (await employer.ok("GET", "candidates")).items.find((person) => !asked.includes(person.id));
  const colleagueIds = [(await hr.ok("GET", "/api/auth/session")).user.id];
  const { interviewId } = await employer.ok("POST", "inquiries", inquiryRequest(id, { colleagueIds }));
  const { email } = await admin.ok("GET", `candidates/${id}`);
  const booking = (await admin.mailedPath(email, "book")).replace("/book", "bookings");
  await admin.ok("POST", booking, { start: (await admin.ok("GET", booking)).slots[0] });
  return interviewId;
}

/** Other tests import cohorts that were never sent a follow-up. */
async function findSilentAlumnus(admin: Visitor) {
  for (const { id: cohortId } of (await admin.ok("GET", "reports/outcomes")).cohorts.toReversed()) {
    const { items } = await admin.ok("GET", `reports/outcomes/people?cohortId=${cohortId}&group=job_seekers`);
    const silent = items.find(({ followUps }) => followUps.length > 0 && !followUps.at(-1).answer);
    if (silent) return { cohortId, alumnus: silent.person };
  }
}

/** An admin holds every permission, and nobody else here holds any. */
export function opensFor(role: string, access: readonly string[]) {
  return access.some((name) => (role === "admin" ? name === "staff" || name.includes(".") : name === role));
}

/** Makes, in a running demo, whatever the pages with an id or a token need, and returns how to open each page. */
export async function preparePages(baseUrl: string) {
  const signedIn = (name: string) => new Visitor(baseUrl).signIn(`${name}@example.com`);
  const visitors = Object.fromEntries(
    await Promise.all(
      ["admin", "employer", "hr", "university", "student"].map(async (role) => [role, await signedIn(role)]),
    ),
  );
  const { admin, employer, hr, student } = visitors;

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

  const special = {};
  for (const [path, course] of [
    ["/bc-exam", "FullStack"],
    ["/exam-pt1", "FullStack"],
    ["/cyber-pt1", "Cyber"],
    ["/exam-complete", "Cyber"],
  ]) {
    special[path] = new Visitor(baseUrl);
    const { id } = await special[path].ok(
      "POST",
      "attempts",
      attemptRequest(`${path.slice(1)}@example.com`, { course, track: path === "/bc-exam" ? "bootcamp" : "standard" }),
    );
    if (path === "/exam-complete") await special[path].ok("POST", `attempts/${id}/submit`);
  }

  const stranger = new Visitor(baseUrl);
  for (const email of ["new@marsh.example", "waiting@marsh.example"])
    await stranger.ok("POST", "registrations", registrationRequest(email));
  const waiting = new Visitor(baseUrl);
  const activation = await admin.mailedPath("waiting@marsh.example", "activate");
  const { user } = await waiting.ok("POST", activation.replace("/activate", "registrations"), passwordPair());
  await waiting.ok("PUT", "account", { ...user, email: "moved@marsh.example", currentPassword: PASSWORD });
  special["/awaiting_approval"] = waiting;
  special["/preview/page/:id"] = admin;
  special["/preview/form/:course/:track"] = admin;
  await stranger.ok("POST", "password-resets", { email: "hr@example.com" });
  await stranger.ok("POST", "privacy-links", { email: STUDENT });
  const [article] = (await stranger.ok("GET", "articles")).items;

  const [applicant] = (await admin.ok("GET", "admission-cases?q=applicant@")).items;
  await admin.ok("POST", "admission-decisions", { caseIds: [applicant.id], outcome: "admitted" });
  const [attempt] = (await admin.ok("GET", "attempt-reviews?course=Cyber&state=passed")).items;
  const assessment = `/admin/admissions/assessments/${(await admin.ok("GET", "assessment-bank")).assessments[0].id}`;

  const [cohort] = (await admin.ok("GET", "cohorts?phase=running")).items;
  const [classmate] = (await admin.ok("GET", `cohorts/${cohort.id}/roster`)).items;
  const [twins] = (await admin.ok("GET", "likely-duplicates")).items;
  const [accepted] = (await hr.ok("GET", "handovers")).items;

  const [requirement] = (await employer.ok("GET", "requirements")).items;
  const compared = (await employer.ok("GET", "candidates?pageSize=4")).items.map(({ id }) => id);

  const { cohortId, alumnus } = await findSilentAlumnus(admin);
  await admin.ok("POST", `candidates/${alumnus.id}/follow-ups`, { cohortId, day: 365 });

  const payment = { email: STUDENT, course: "FullStack", amountCents: 1000, method: "transfer" };
  const order = await admin.ok("POST", "orders", payment);
  const asked = (await employer.ok("GET", "interviews?open=true&pageSize=100")).items.map(
    ({ candidate }) => candidate.id,
  );
  const unasked = (await employer.ok("GET", "candidates")).items.findLast(({ id }) => !asked.includes(id)).id;
  const draft = { key: randomUUID(), email: "unfinished@example.com", course: "Cyber", track: "standard", typed: {} };
  await stranger.ok("PUT", "application-drafts", draft);
  await stranger.ok("POST", "application-drafts/link", draft);
  const [home] = (await admin.ok("GET", "site/pages")).items;
  const [interviewee] = (await admin.ok("GET", "appointments?open=true&interviews=true")).items;
  const status = await admin.mailedPath(
    (await admin.ok("GET", `candidates/${interviewee.candidateId}`)).email,
    "my-application",
  );
  const [review] = [
    ...(await admin.ok("GET", "me/reviews")).items,
    ...(await admin.ok("GET", "me/reviews?scored=true")).items,
  ];
  const [learner, coach] = await Promise.all(["in-term", "coach"].map(signedIn));
  const [lab] = (await learner.ok("GET", "cohort-events?q=Open lab")).items;
  const quiet = (await coach.ok("GET", "caseload")).items.find(({ reasons }) => reasons[0]?.startsWith("No answer"));
  const news = { candidateId, about: "news", subject: "Alumni evening", text: "Come along." };
  await admin.ok("POST", "announcements", news);
  special["/coaching/:id"] = learner;
  await expect.poll(() => admin.mailedPath(STUDENT, "unsubscribe").catch(() => undefined)).toBeTruthy();
  const job = (await employer.ok("GET", "jobs?state=open")).items.find(({ applicants }) => applicants > 0);
  const shortlist = await admin.ok("POST", "shortlists", {
    organizationId: job.organizationId,
    candidateIds: [candidateId],
  });
  const [certificate] = (await student.ok("GET", `candidates/${candidateId}/certificates`)).items;
  const funder = (await admin.ok("GET", "funders")).items.find(({ url }) => url);
  const unknown = (await admin.ok("GET", "reports/funder/people?group=unknown_q2&pageSize=100")).items;
  const workLink = (
    await Promise.all(unknown.map(({ person }) => admin.mailedPath(person.email, "your-work").catch(() => "")))
  ).find(Boolean);
  const addresses = {
    "/your-work/:token": workLink,
    "/confirm-job/:token": await admin.mailedPath("payroll@employer.example", "confirm-job"),
    "/funder/:token": new URL(funder.url).pathname,
    "/admin/funders/grants/:grantId": `/admin/funders/grants/${funder.grants[0].id}`,
    "/admin/funders/sent/:id": `/admin/funders/sent/${(await admin.ok("GET", "sent-reports")).items[0].id}`,
    "/student_jobs/:jobId": `/student_jobs/${job.id}`,
    "/posted_jobs/:id": `/posted_jobs/${job.id}`,
    "/admin/jobs/:id": `/admin/jobs/${job.id}`,
    "/shortlist/:token": new URL(shortlist.url).pathname,
    "/certificate/:token": new URL(certificate.url).pathname,
    "/cohorts/:id/attendance/:eventId": `/cohorts/${lab.cohortId}/attendance/${lab.id}`,
    "/coaching/:id": `/coaching/${(await learner.ok("GET", "me/coach")).booked.id}`,
    "/absence/:token": await admin.mailedPath((await admin.ok("GET", `candidates/${quiet.id}`)).email, "absence"),
    "/unsubscribe/:token": await admin.mailedPath(STUDENT, "unsubscribe"),
    "/admin/automatic-mails/:key": "/admin/automatic-mails/coaching.askStudent",
    "/my-application/:token": status,
    "/my-application/:token/room": `${status}/room`,
    "/admin/admissions/reviews/:id": `/admin/admissions/reviews/${review.id}`,
    "/admin/admissions/interviews/:id": `/admin/admissions/interviews/${interviewee.id}`,
    "/admin/admissions/steps/:course": "/admin/admissions/steps/Support",
    "/apply-later/:token": await admin.mailedPath(draft.email, "apply-later"),
    "/admin/site/languages/:language": "/admin/site/languages/es",
    "/programs/:code": "/programs/Cyber",
    "/admin/site/pages/:id": `/admin/site/pages/${home.id}`,
    "/preview/page/:id": `/preview/page/${home.id}`,
    "/student_receipts/:id": `/student_receipts/${order.id}`,
    "/follow-up/:token": await admin.mailedPath(alumnus.email, "follow-up"),
    "/Hiring_Requirements/:id/matches": `/Hiring_Requirements/${requirement.id}/matches`,
    "/compare_candidates": `/compare_candidates?ids=${compared}&requirement=${requirement.id}`,
    "/offers/new/:candidateId": `/offers/new/${accepted.id}`,
    "/cohorts/:id/students/:candidateId": `/cohorts/${cohort.id}/students/${classmate.candidateId}`,
    "/seat/:token": await admin.mailedPath(applicant.email, "seat"),
    "/admin/admissions/attempts/:id": `/admin/admissions/attempts/${attempt.id}`,
    "/admin/admissions/assessments/:id": assessment,
    "/admin/admissions/assessments/:id/preview": `${assessment}/preview`,
    "/articles/:articleId": `/articles/${article.slug}`,
    "/admin/site/articles/:id": `/admin/site/articles/${article.id}`,
    "/activate/:token": await admin.mailedPath("new@marsh.example", "activate"),
    "/reset/:token": await admin.mailedPath("hr@example.com", "reset"),
    "/confirm-email/:token": await admin.mailedPath("moved@marsh.example", "confirm-email"),
    "/confirm/:token": await admin.mailedPath("applicant@example.com", "confirm"),
    "/assessment/:token": await admin.mailedPath("bc-exam@example.com", "assessment"),
    "/your-data/:token": await admin.mailedPath(STUDENT, "your-data"),
    "/book/:token": await admin.mailedPath(STUDENT, "book"),
    "/invitation/:token": new URL(invitation.url).pathname,
    "/admin/candidates/:id": `/admin/candidates/${candidateId}`,
    "/admin/candidates/:id/:tab": `/admin/candidates/${candidateId}/training`,
    "/admin/partners/:id": `/admin/partners/${(await admin.ok("GET", "partner-organizations?q=birch")).items[0].id}`,
    "/edit_user": `/edit_user?id=${candidateId}`,
    "/admin/candidates/merge": `/admin/candidates/merge?id=${twins.older.id}&otherId=${twins.newer.id}`,
    "/purchase/:purchaseId": `/purchase/${(await admin.ok("GET", "purchase-links?state=open")).items[0].id}`,
    "/interviews/:id": `/interviews/${booked.id}`,
    "/admin/interviews/new/:candidateId": `/admin/interviews/new/${candidateId}`,
    "/admin/interviews/new/:candidateId/:interviewerId": `/admin/interviews/new/${unasked}/${booked.interviewer.id}`,
    "/interview/:id": `/interview/${interviewId}`,
    "/candidate_profile": `/candidate_profile?id=${candidateId}`,
    "/Hire_Candidates_Now": `/Hire_Candidates_Now?id=${unasked}`,
    "/feedback": `/feedback?interview=${await bookWithHr(admin, employer, hr)}`,
    "*": "/no/such/page",
  };
  return {
    visitors,
    waiting,
    addressOf: ({ path }: Page): string =>
      addresses[path] ??
      path
        .replace("/cohorts/:id", `/cohorts/${cohort.id}`)
        .replace(":course", "FullStack")
        .replace(":track", "standard"),
    /** Somebody who may open the page. */
    visitorFor: ({ path, access }: Page): Visitor =>
      special[path] ?? (access ? (visitors[access[0]] ?? admin) : new Visitor(baseUrl)),
  };
}
