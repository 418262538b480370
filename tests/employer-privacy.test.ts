import { traverseContractProcedures } from "@orpc/server";
import { expect, test } from "vitest";
import { apiRouter } from "~/main/api-router";
import { outline } from "~/platform/rich-text";
import { feedbackRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { inquire, makeAvailable } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, employer, rival] = [await school.as("admin"), await school.as("employer"), await school.as("rival")];

const EMAIL = "private.person@example.com";
const id = await makeAvailable(school, admin, EMAIL, { ethnicity: "NativeHawaiianPacificIslander" });
await school.sql("update candidates set phone = '+16145550177' where id = $1", id);
await school.sql("insert into extra_time values ($1, 37)", id);
const [coder] = await school.sql(
  `select c.id, t.id as attempt_id from candidates c join attempts t on t.candidate_id = c.id join answers a on a.attempt_id = t.id
    where c.available and c.shared_with_employers and a.tests is not null limit 1`,
);
await school.sql(`update answers set tests = jsonb_set(tests, '{0,input}', '"hidden-input"') where tests is not null`);

const theirs = await inquire(school, rival, EMAIL);
await school.visitor().ok("POST", theirs.path, { start: theirs.slots[0] });
await rival.ok("PUT", `interviews/${theirs.interviewId}/notes`, { body: outline("rival-secret"), revision: 1 });
await rival.ok(
  "POST",
  `interviews/${theirs.interviewId}/feedback`,
  feedbackRequest({ optionalComments: "rival-secret" }),
);
await rival.ok("PUT", `candidates/${id}/saved`, { saved: true });
const theirRequirement = await rival.ok("POST", "requirements", {
  position: "Full-Stack",
  location: "rival-secret",
  timeline: "4 Weeks",
  openings: 1,
});
const ours = await inquire(school, employer, EMAIL);
await school.visitor().ok("POST", ours.path, { start: ours.slots.at(-1) });
const [ourRequirement] = (await employer.ok("GET", "requirements")).items;

const IDS = [
  id,
  coder.id,
  coder.attempt_id,
  theirs.interviewId,
  ours.interviewId,
  theirRequirement.id,
  ourRequirement.id,
];

const SECRETS = [
  ...(await school.sql("select email from candidates where email is not null")).map(({ email }) => email),
  ...(
    await school.sql(
      "select i.id from interviews i join users u on u.organization_id = i.organization_id where u.email = 'rival@example.com'",
    )
  ).map((row) => row.id),
  ...[
    "6145550177",
    "rival-secret",
    "hidden-input",
    "NativeHawaiianPacificIslander",
    "notVeteran",
    "notDisabled",
    "preferNot",
  ],
];

const PRIVATE_FIELD =
  /"(ethnicity|gender|veteran|disabilities|extra(Time|Minutes)|minutes(Taken)?|startedAt|deadline|examScore|rightOptionId|hiddenTests)":/;

const paths: string[] = [];
traverseContractProcedures({ router: apiRouter, path: [] }, ({ contract }) => {
  const { method, path, description } = contract["~orpc"].route;
  if (method === "GET" && /anyone|employer|hr/.test(description)) paths.push(path);
});

test.each(["employer", "hr"] as const)(
  "no GET tells %s anything private, or anything of another company",
  async (role) => {
    const caller = await school.as(role);
    const answered = new Set<string>();
    for (const path of paths) {
      for (const address of new Set(IDS.map((one) => path.replace(/\{\w+\}/g, one)))) {
        const { status, text, headers } = await caller.send("GET", `${address}?pageSize=100`);
        expect(status, address).toBeLessThan(500);
        if (status === 200) answered.add(path);
        // It words the demographic questions, for everybody alike.
        if (path.endsWith("/v1/school")) {
          expect(text).toBe((await school.visitor().send("GET", address)).text);
          continue;
        }
        // The files that people upload are theirs to fill.
        if (!/json|text/.test(headers.get("content-type") ?? "")) continue;
        expect(
          SECRETS.filter((secret) => text.includes(secret)),
          address,
        ).toEqual([]);
        if (!path.endsWith("/cohort-totals")) expect(text, address).not.toMatch(PRIVATE_FIELD);
      }
    }
    const expected = [
      "interviews/{id}",
      "cohort-totals",
      ...(role === "employer" ? ["candidates/{id}", "requirements/{id}/matches"] : []),
    ];
    expect([...answered]).toEqual(expect.arrayContaining(expected.map((path) => `/api/v1/${path}`)));
  },
);

test("another company's save does not show, and assessed code comes with counts only", async () => {
  expect((await employer.ok("GET", `candidates/${id}`)).saved).toBe(false);
  expect((await employer.ok("GET", `candidates?saved=true&ids=${id}`)).items).toEqual([]);
  const { assessedCode } = await employer.ok("GET", `candidates/${coder.id}`);
  const tested = assessedCode.find(({ testsRun }) => testsRun > 0);
  expect(Object.keys(tested).sort()).toEqual(["code", "handScore", "language", "task", "testsPassed", "testsRun"]);
  expect(tested.testsPassed).toBe(tested.testsRun);
});
