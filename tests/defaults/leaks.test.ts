import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { closeFairnessBatches } from "~/features/reports/server/fairness/batches";
import { scopeOf } from "~/platform/server/context";
import { openDoors } from "~tests/lives/doors";
import { inDays } from "~tests/support/hiring";
import { ledgerOf } from "~tests/support/ledger";
import { addRecord, editRecord } from "~tests/support/records";
import { passwordPair } from "~tests/support/samples";
import { acceptInvitation, apply, assessmentAt, grantAnswers, sitExam } from "~tests/support/steps";

const { school, admin, caseOf, merge } = await openDoors();
const employer = await school.as("employer");

const textOf = async (path: string, who = admin) => (await who.send("GET", path)).text;
const logged = (action: string) => school.sql("select * from audit_log where action = $1", action);

test("without the grant, no figure moves when one person applies, sits the assessment or is erased", async () => {
  const seen = async () => {
    await closeFairnessBatches(scopeOf(school.services));
    const { diversity, veteran, gender, live } = await admin.ok("GET", "reports/make-up");
    const { closedBatches } = await admin.ok("GET", "reports/fairness");
    return { diversity, veteran, gender, live, closedBatches };
  };
  const before = await seen();
  expect(before.closedBatches).not.toEqual([]);
  const { id } = await apply(school, "one@example.com");
  await sitExam(school.visitor(), "one@example.com", 19);
  expect(await seen()).toEqual(before);
  await admin.ok("DELETE", `candidates/${id}`);
  expect(await seen()).toEqual(before);

  const [{ id: cohortId }] = await school.sql("select id from cohorts");
  for (const query of ["passPercent=79", "passPercent=80", `from=${inDays(-90)}`, `cohortId=${cohortId}`]) {
    const report = await admin.ok("GET", `reports/fairness?${query}`);
    expect([...report.steps, ...report.passMarks].flatMap(({ traits }) => traits)).toEqual([]);
    expect(report.closedBatches).toEqual(before.closedBatches);
  }
});

test("one person's answers take the grant, which is given for a reason, logged at each read and never a key's", async () => {
  const { id } = await apply(school, "private@example.com");
  const path = `candidates/${id}/self-identification`;
  expect((await admin.send("GET", path)).status).toBe(403);
  const userId = (await admin.ok("GET", "/api/auth/session")).user.id;
  expect((await admin.send("POST", "self-identification-grants", { userId, reason: " " })).status).toBe(400);

  await grantAnswers(admin);
  expect((await admin.ok("GET", path)).answers).toMatchObject({ ethnicity: "TwoOrMore", veteran: "veteran" });
  expect(await logged("self_identification.read")).toMatchObject([{ actor_id: userId, candidate_id: id }]);
  expect(await textOf("audit-log?action=self_identification.granted")).toContain("The funder's yearly report");
  expect((await admin.ok("GET", "reports/make-up")).live).toBe(true);
  expect(await logged("self_identification.figures_read")).toHaveLength(1);

  const { key } = await admin.ok("POST", "api-keys", { name: "Script", currentPassword: DEMO_PASSWORD });
  const byKey = (address: string) =>
    school.visitor().send("GET", address, undefined, { authorization: `Bearer ${key}` });
  expect((await byKey(path)).status).toBe(403);
  for (const report of ["make-up", "fairness"]) expect((await byKey(`reports/${report}`)).body.live).toBe(false);

  await admin.ok("DELETE", `self-identification-grants/${userId}`);
  expect((await admin.send("GET", path)).status).toBe(403);
});

test("staff do not get somebody's answers by the school's copy, or by moving the record to their own address", async () => {
  const hasAnswers = async (path: string) => {
    const files = Object.values(unzipSync((await admin.send("GET", path)).bytes));
    return files.some((bytes) => Buffer.from(bytes).includes("TwoOrMore"));
  };
  async function byLink(email: string) {
    await school.visitor().ok("POST", "privacy-links", { email });
    return hasAnswers(`privacy-links/${await school.token(email, "your-data")}/archive`);
  }
  const [moved, merged] = [await apply(school, "moved@example.com"), await apply(school, "merged@example.com")];
  expect([await byLink("moved@example.com"), await hasAnswers(`candidates/${moved.id}/archive`)]).toEqual([
    true,
    false,
  ]);
  await editRecord(admin, moved.id, { email: "mine@example.com" });
  await merge(await addRecord(admin, "also.mine@example.com"), merged.id);
  expect([await byLink("mine@example.com"), await byLink("also.mine@example.com")]).toEqual([false, false]);
});

test("a manager's invitation claims no address, and does not tell whether it has an account", async () => {
  const email = "claimed@example.com";
  const invite = async (address: string) => {
    const { status, body } = await employer.send("POST", "team", {
      first: "Al",
      last: "Ly",
      email: address,
      role: "hr",
    });
    return { status, ...body, userId: typeof body.userId, email: typeof body.email };
  };
  await apply(school, email);
  const replies = [await invite(email), await invite("student@example.com"), await invite("nobody@example.com")];
  expect(replies[0]).toMatchObject({ status: 200, mailedOnly: true, url: expect.not.stringContaining("/invitation/") });
  expect(replies).toEqual([replies[0], replies[0], replies[0]]);
  expect((await employer.ok("GET", "team?state=invited")).total).toBe(3);

  expect((await admin.send("POST", "team", { first: "Al", last: "Ly", email, role: "instructor" })).status).toBe(409);
  await sitExam(school.visitor(), email, 24);
  expect((await (await acceptInvitation(school, email)).ok("GET", "/api/auth/session")).user.role).toBe("student");
  const token = await school.token("nobody@example.com", "invitation");
  await school.visitor().ok("POST", `invitations/${token}`, passwordPair());
  expect((await employer.ok("GET", "team?q=nobody")).items).toMatchObject([{ role: "hr", state: "active" }]);
});

test("a pass says that its answer key is public, until most of the questions are the school's own", async () => {
  const marked = async (email: string) => {
    const [{ publicKey }] = (await admin.ok("GET", `attempt-reviews?q=${email}`)).items;
    return [publicKey, (await caseOf(email)).passedWithPublicKey];
  };
  await sitExam(school.visitor(), "public@example.com", 24);
  const { id, questions } = await assessmentAt(admin, "/bc-exam");
  for (const { id: questionId, page, prompt, options, rightOptionId } of questions.slice(0, 13)) {
    const key = options.findIndex((option) => option.id === rightOptionId) + 1;
    const wording = { kind: "choice", page, prompt: `Ours: ${prompt}`, options: options.map(({ text }) => text), key };
    await admin.ok("PUT", `assessment-bank/${id}/questions/${questionId}`, wording);
  }
  await sitExam(school.visitor(), "own@example.com", 24);
  expect(await marked("public@example.com")).toEqual([true, true]);
  expect(await marked("own@example.com")).toEqual([false, false]);
});

test("the outcomes of fewer than five people cannot be published", async () => {
  const ledger = ledgerOf(school);
  const id = await ledger.cohort("Tiny", "2018-10-01", "2018-10-08", "2019-01-01");
  await ledger.seat(await ledger.person("Only"), id, "graduated", "2019-01-01T17:00Z", true);
  expect((await admin.send("PUT", `published-outcomes/${id}`)).body.message).toContain("fewer than 5");
});
