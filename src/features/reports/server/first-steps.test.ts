import { expect, test } from "vitest";
import { issueSetupLink } from "~/features/accounts/server/setup";
import { DEFAULT_BRAND_COLOR } from "~/platform/palette";
import { scopeOf } from "~/platform/server/context";
import { addRecord } from "~tests/support/records";
import { cohortRequest, passwordPair } from "~tests/support/samples";
import { openSchool, type School } from "~tests/support/school";

const details = { schoolName: "Summit Tech", timeZone: "America/Chicago" };

async function firstAdminOf(school: School) {
  const [admin, link] = [school.visitor(), await issueSetupLink(scopeOf(school.services))];
  const person = { first: "Dana", last: "W", email: "dana@example.com", ...passwordPair() };
  await admin.ok("POST", new URL(link).pathname.slice(1), { ...details, ...person });
  return admin;
}

// No job runs in these tests, so nothing connects to this address.
const withMail = await openSchool("empty", { SMTP_URL: "smtp://127.0.0.1:2525" });
const withoutMail = await openSchool("empty");
const demo = await openSchool("demo");

test("each step is ticked by doing it, and the checklist goes with the last", async () => {
  const admin = await firstAdminOf(withMail);
  const body = { type: "doc", content: [{ type: "paragraph", content: [{ type: "text", text: "Be kind." }] }] };
  const [{ id: from }] = await withMail.sql("select id from assessments");
  const partner = { first: "Lee", last: "Marsh", email: "lee@marsh.example", organizationName: "Marsh & Co" };
  const steps = {
    brand: () => admin.ok("PUT", "school", { ...details, brandColor: "#224488" }),
    pages: () => admin.ok("PUT", "site/hidden-pages", { hiddenPages: [] }),
    privacy: () => admin.ok("PUT", "site/legal/privacy", { body }),
    terms: () => admin.ok("PUT", "site/legal/terms", { body }),
    programme: async () => {
      const [shipped] = (await admin.ok("GET", "programme-settings")).items;
      await admin.ok("PUT", `programmes/${shipped.code}`, { ...shipped, weeks: 12, moodleCourseId: undefined });
    },
    assessment: async () => {
      const { id } = await admin.ok("POST", "assessment-bank", { title: "Ours", from });
      await admin.ok("PUT", `assessment-bank/${id}`, { passMark: 2, countsCode: false });
      expect((await admin.ok("GET", "first-steps")).done.assessment).toBe(false);
      const { questions } = await admin.ok("GET", `assessment-bank/${id}`);
      await admin.ok("DELETE", `assessment-bank/${id}/questions/${questions[0].id}`);
      expect((await admin.ok("GET", "first-steps")).done.assessment).toBe(false);
      for (const [index, question] of questions
        .filter(({ kind }) => kind === "choice")
        .slice(1)
        .entries()) {
        const own = {
          kind: "choice",
          page: 1,
          prompt: `What is ${index} + 0?`,
          options: ["a", "b", "c", `${index}`],
          key: 4,
        };
        await admin.ok("PUT", `assessment-bank/${id}/questions/${question.id}`, own);
      }
    },
    cohort: () => admin.ok("POST", "cohorts", cohortRequest("Spring")),
    parts: () => admin.ok("PUT", "settings/parts/funders", { used: false }),
    staff: () => admin.ok("POST", "team", { first: "Ira", last: "Vale", email: "ira@example.com", role: "instructor" }),
    open: () => admin.ok("PUT", "programmes/Cyber/applications", { open: true }),
    paying: () => admin.ok("PUT", "payment-instructions", { instructions: "By transfer." }),
    people: () => addRecord(admin, "ana@example.com"),
    partner: () => admin.ok("POST", "partners", { ...partner, role: "employer" }),
  };
  await admin.ok("PUT", "school", { ...details, brandColor: DEFAULT_BRAND_COLOR });
  for (const code of ["FullStack", "Cyber"]) await admin.ok("PUT", `programmes/${code}/applications`, { open: false });
  const done = { mail: true, ...Object.fromEntries(Object.keys(steps).map((name) => [name, false])) };
  for (const [name, step] of Object.entries(steps)) {
    expect(await admin.ok("GET", "first-steps")).toEqual({ shown: true, done });
    await step();
    done[name] = true;
  }
  expect(await admin.ok("GET", "first-steps")).toEqual({ shown: false, done });
});

test("it can be dismissed with steps still open", async () => {
  const admin = await firstAdminOf(withoutMail);
  expect(await admin.ok("GET", "first-steps")).toMatchObject({ shown: true, done: { mail: false } });
  await admin.ok("POST", "first-steps/dismissal");
  expect(await admin.ok("GET", "first-steps")).toMatchObject({ shown: false, done: { mail: false } });
});

test("a demo, which can never deliver mail, has none", async () => {
  expect(await (await demo.as("admin")).ok("GET", "first-steps")).toMatchObject({ shown: false });
});
