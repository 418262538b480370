import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { mergeInto, reportOn, springCohort } from "~tests/support/funders";
import { formOf, sidewaysPhoto } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { runChore } from "~tests/support/term";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const stranger = school.visitor();

const mailsOf = (name: string) => school.mailTo(`${name}@example.com`);

async function ask(filters: object, by = "mail") {
  const { count } = await admin.ok("POST", "reports/funder/questions", { ...filters, by });
  await school.runJobs();
  return count;
}

const afterDays = (days: number, chore = "repeatWorkQuestions") =>
  later(days * DAY_MS + 60_000 * days, async () => {
    await runChore(school, chore);
    await school.runJobs();
  });

async function linkOf(name: string) {
  const path = `work-questions/${await school.token(`${name}@example.com`, "your-work")}`;
  const next = async () => (await stranger.ok("GET", path)).next;
  return {
    path,
    next,
    answer: async (fields: object) => stranger.send("POST", path, formOf({ questionId: (await next()).id, ...fields })),
  };
}

const JOB = {
  answer: "worked",
  employerName: "Corner Cafe",
  role: "Cook",
  employmentType: "part_time",
  inField: "no",
  hourlyPay: "20",
  weeklyHours: "20",
};

const proofOf = async (id: string) =>
  (await admin.ok("GET", "job-proofs")).items.find(({ candidate }) => candidate.id === id);

test("it asks exactly those with a gap, three times, and then gives the silent to a coach", async () => {
  const { summer, leaver, job } = await springCohort(school, "Repeats");
  const [silent, , found] = [await leaver("Silent", "withdrawn"), await leaver("Idle"), await leaver("Found")];
  await school.sql(
    "update placements set evidence = 'Letter' where id = $1",
    await job(await leaver("Proven"), "2019-05-01"),
  );
  await admin.ok("PUT", `candidates/${await leaver("Told")}/follow-ups`, {
    cohortId: summer.cohortId,
    day: 180,
    answer: "not_seeking",
  });
  await school.sql("update candidates set language = 'es' where id = $1", silent);
  expect((await Promise.all([ask(summer), ask(summer)])).sort()).toEqual([0, 3]);
  await school.runJobs();
  expect((await mailsOf("silent"))[0].subject).toBe("Una pregunta breve sobre tu trabajo");

  expect((await (await linkOf("idle")).answer({ answer: "no_work" })).status).toBe(200);
  await school.sql("update placements set evidence = 'Letter' where id = $1", await job(found, "2019-07-01"));
  const tasks = () => school.sql("select title from tasks where candidate_id = $1", silent);
  for (const days of [4, 5, 5, 10]) await afterDays(days);
  expect(await tasks()).toEqual([]);
  for (const days of [15, 20]) await afterDays(days);
  const counts = await Promise.all(
    ["silent", "idle", "found", "proven", "told"].map(async (name) => (await mailsOf(name)).length),
  );
  expect([counts, (await tasks()).length, await ask(summer)]).toEqual([[3, 1, 1, 0, 0], 1, 0]);
  expect((await reportOn(admin, summer)).gaps).toMatchObject({ unknownQ2: 1, toAsk: 0, beingAsked: 0, withCoaches: 1 });

  await (await school.as("coach")).ok("PUT", `candidates/${silent}/quarters-without-work/2019-08-15`);
  expect((await reportOn(admin, summer)).gaps).toMatchObject({ unknownQ2: 0, withCoaches: 0 });
  expect(await school.sql("select from tasks where candidate_id = $1 and done_at is null", silent)).toEqual([]);
});

test("a job and its pay stub close the gap once staff accept it, and only they can open it", async () => {
  const { summer, leaver } = await springCohort(school, "Stubs");
  const id = await leaver("Stub");
  await ask(summer);
  const link = await linkOf("stub");
  const first = await link.next();
  expect(first).toMatchObject({ about: "quarter", from: "2019-07-01", to: "2019-09-30" });
  expect((await link.answer({ ...JOB, startsOn: "2019-10-01" })).status).toBe(400);
  expect((await link.answer({ ...JOB, startsOn: "2019-06-01" })).status).toBe(200);
  expect((await stranger.send("POST", link.path, { questionId: first.id, answer: "no_work" })).status).toBe(409);
  expect((await link.answer({ answer: "stub", file: new File(["text"], "stub.jpg") })).status).toBe(400);
  const stub = async () => link.answer({ answer: "stub", file: new File([await sidewaysPhoto()], "stub.jpg") });
  await stub();
  expect([await link.next(), await ask(summer)]).toEqual([null, 0]);

  await admin.ok("POST", `job-proofs/${(await proofOf(id)).id}/refusal`);
  expect(await ask(summer)).toBe(1);
  await stub();
  const proof = await proofOf(id);
  expect((await admin.send("GET", proof.fileUrl)).headers.get("content-type")).toBe("image/jpeg");
  expect((await admin.ok("GET", `candidates/${id}/record`)).otherFiles).toEqual([]);
  await Promise.all([1, 2].map(() => admin.ok("POST", `job-proofs/${proof.id}/acceptance`)));
  // 20 hours at $20, for 13 weeks.
  expect(await reportOn(admin, summer)).toMatchObject({
    employedQ2: { numerator: 1 },
    medianEarningsCents: 5200_00,
    gaps: { unknownQ2: 0, unprovenJobs: 0 },
  });
  expect((await admin.ok("GET", `candidates/${id}/employment`)).jobs[0].evidence).toMatch(
    /^Pay stub, accepted on [^.]*\.$/,
  );

  await admin.ok("DELETE", `candidates/${id}`);
  expect(await school.sql("select from files where candidate_id = $1", id)).toEqual([]);
  expect([
    (await stranger.send("GET", link.path)).status,
    (await reportOn(admin, summer)).employedQ2.numerator,
  ]).toEqual([404, 1]);
});

test("an employer is asked only with the person's yes, and a silent one leaves the gap open", async () => {
  const { summer, leaver, job } = await springCohort(school, "Employers");
  const [id, other] = [await leaver("Clerk"), await leaver("Waiter")];
  for (const one of [id, other]) await job(one, "2019-05-01", { pay: 50_000 });
  await ask(summer);
  const link = await linkOf("clerk");
  const given = { answer: "employer", employerEmail: "boss@example.com" };
  expect((await link.answer(given)).status).toBe(400);
  expect((await link.answer({ ...given, agrees: "true", employerEmail: "clerk@example.com" })).status).toBe(400);
  expect(await mailsOf("boss")).toEqual([]);
  await link.answer({ ...given, agrees: "true" });
  const path = `job-confirmations/${await school.token("boss@example.com", "confirm-job")}`;
  expect(JSON.stringify(await stranger.ok("GET", path))).not.toMatch(/pay|50000/i);
  await stranger.ok("POST", path, { verdict: "confirmed", signedBy: "Manager" });
  expect((await stranger.send("POST", path, { verdict: "denied", signedBy: "Manager" })).status).toBe(409);
  await admin.ok("POST", `job-proofs/${(await proofOf(id)).id}/acceptance`);

  await (await linkOf("waiter")).answer({ ...given, agrees: "true", employerEmail: "quiet@example.com" });
  expect((await reportOn(admin, summer)).gaps).toMatchObject({ unprovenJobs: 1, toAsk: 0 });
  await afterDays(14, "tendProofs");
  expect((await reportOn(admin, summer)).gaps).toMatchObject({ unprovenJobs: 1, toAsk: 1 });
});

test("a text goes to those who agreed, a merge leaves one question, and an exclusion ends the asking", async () => {
  const { summer, leaver } = await springCohort(school, "Texts");
  const [texted, kept, twin] = [await leaver("Texted"), await leaver("Kept"), await leaver("Twin")];
  await school.sql("update candidates set phone = '+1 212 555 0177' where id = $1", texted);
  await school.sql(
    "insert into text_consents (candidate_id, number, granted, via) values ($1, '+12125550177', true, 'own')",
    texted,
  );
  await ask(summer, "text");
  expect([(await school.mailTo("+12125550177"))[0].text, await mailsOf("texted")]).toEqual([
    expect.stringContaining("/your-work/"),
    [],
  ]);

  await mergeInto(admin, kept, twin);
  expect((await admin.ok("GET", `candidates/${kept}/work-questions`)).items).toHaveLength(1);
  await admin.ok(
    "PUT",
    `candidates/${texted}/exclusions/${(await school.recordOf("texted@example.com")).programme_id}`,
    { reason: "deceased" },
  );
  await afterDays(5);
  expect(await school.mailTo("+12125550177")).toHaveLength(1);
});

test("a gap that opens again is asked again, but not somebody who would rather not", async () => {
  const { summer, leaver } = await springCohort(school, "Again");
  const [id, early] = [await leaver("Mistaken"), await leaver("Early"), await leaver("Private")];
  await ask(summer);
  await (await linkOf("early")).answer({ answer: "no_work" });
  for (const name of ["mistaken", "private"]) await (await linkOf(name)).answer({ ...JOB, startsOn: "2019-06-01" });
  await (await linkOf("private")).answer({ answer: "no_proof" });
  await (await linkOf("mistaken")).answer({ answer: "stub", file: new File([await sidewaysPhoto()], "stub.jpg") });
  expect(await ask(summer)).toBe(0);
  await admin.ok("DELETE", `placements/${(await proofOf(id)).job.id}`);
  await school.sql("update quarters_without_work set at = '2019-07-02' where candidate_id = $1", early);
  await runChore(school, "tendProofs");
  expect([await ask(summer), await school.sql("select from files where candidate_id = $1", id)]).toEqual([2, []]);
  expect(await (await linkOf("mistaken")).next()).toMatchObject({ about: "quarter" });
});

test("somebody who cannot be reached goes to a coach at once", async () => {
  const { summer, leaver } = await springCohort(school, "Unreached");
  await school.sql("update candidates set email_confirmed_at = null where id = $1", await leaver("Unconfirmed"));
  await ask(summer);
  expect([(await reportOn(admin, summer)).gaps, await mailsOf("unconfirmed")]).toMatchObject([
    { beingAsked: 0, withCoaches: 1 },
    [],
  ]);
});
