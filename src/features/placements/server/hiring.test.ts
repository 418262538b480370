import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { acceptCandidate, bookInterview, documentForm, inDays, offerRequest } from "~tests/support/hiring";
import { feedbackRequest, formOf, programmeRequest, sidewaysPhoto } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { acceptInvitation, inquire, invitePartner, makeAvailable } from "~tests/support/steps";
import { sweepClosedOffers } from "./lapses";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, employer, hr, rival] = await Promise.all((["admin", "employer", "hr", "rival"] as const).map(school.as));
const hrUser = (await hr.ok("GET", "/api/auth/session")).user;

const addRequirement = async (manager = employer, position = "Full-Stack") =>
  (
    await manager.ok("POST", "requirements", {
      position,
      location: "Ohio",
      timeline: "4 Weeks",
      openings: 1,
    })
  ).id;
const pipeline = async (id: string) =>
  (await employer.ok("GET", "pipelines")).items.find(({ requirement }) => requirement?.id === id);
const offersTo = async (id: string) => (await admin.ok("GET", `offers?candidateId=${id}`)).items;
const isListed = async (id: string) => (await rival.send("GET", `candidates/${id}`)).status === 200;

/** Accepted by the first employer, handed to its HR user, and offered a job. */
async function offered(email: string, changes = {}) {
  const id = await makeAvailable(school, admin, email);
  const requirementId = await addRequirement();
  await acceptCandidate(school, employer, email, { hrUserId: hrUser.id });
  const offer = await hr.ok("POST", "offers", offerRequest(id, { requirementId, ...changes }));
  const standing = async () => ({
    stage: (await school.recordOf(email)).stage,
    listed: await isListed(id),
    filled: (await pipeline(requirementId)).requirement.filled,
  });
  return { id, requirementId, path: `offers/${offer.id}`, student: await acceptInvitation(school, email), standing };
}

const HIRED = { stage: "hired", listed: false, filled: 1 };

test("an offer needs an acceptance, sane terms and the right person, and is made once", async () => {
  const id = await makeAvailable(school, admin, "terms@example.com");
  expect((await employer.send("POST", "offers", offerRequest(id))).status).toBe(404);
  await acceptCandidate(school, employer, "terms@example.com");
  expect((await hr.send("POST", "offers", offerRequest(id))).status).toBe(404);
  const [foreign] = (await rival.ok("GET", "requirements")).items;
  for (const bad of [
    { expiresOn: inDays(-1) },
    { expiresOn: inDays(21) },
    { yearlyPay: 35 },
    { requirementId: foreign.id },
  ]) {
    expect(Object.keys((await employer.send("POST", "offers", offerRequest(id, bad))).body.fields)).toEqual(
      Object.keys(bad),
    );
  }
  await Promise.all([1, 2, 3].map(() => employer.ok("POST", "offers", offerRequest(id))));
  expect(await offersTo(id)).toMatchObject([{ state: "open", yearlyPayCents: 7_200_000 }]);
  expect((await employer.send("POST", "offers", offerRequest(id, { yearlyPay: 80_000 }))).status).toBe(409);
  expect((await hr.ok("GET", `offers?candidateId=${id}`)).items).toEqual([]);
});

test("of two offers accepted at the same moment, one stands", async () => {
  const { id, path, student } = await offered("torn@example.com");
  await acceptCandidate(school, rival, "torn@example.com");
  const other = `offers/${(await rival.ok("POST", "offers", offerRequest(id))).id}`;
  const replies = await Promise.all(
    [path, other, path, other].map((offer) => student.send("POST", `${offer}/acceptance`)),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 409, 409]);
  expect((await offersTo(id)).map(({ state }) => state).sort()).toEqual(["accepted", "declined"]);
  expect(await school.sql("select from placements where candidate_id = $1", id)).toHaveLength(1);
  expect(await school.sql("select from stage_events where candidate_id = $1 and stage = 'hired'", id)).toHaveLength(1);
  expect(
    await school.sql(
      "select from mail where candidate_id = $1 and recipient = 'admin@example.com' and subject like '%hired%'",
      id,
    ),
  ).toHaveLength(1);
});

test("accepting fills the opening, ends the search and tells the others, but not who hired", async () => {
  const { id, path, student, standing } = await offered("taken@example.com");
  const interviewId = await bookInterview(school, rival, "taken@example.com");
  const third = await invitePartner(school, admin, "third@example.com");
  await acceptCandidate(school, third, "taken@example.com");
  await third.ok("POST", "offers", offerRequest(id));
  await student.ok("POST", `${path}/acceptance`);
  expect(await standing()).toEqual(HIRED);
  expect((await rival.ok("GET", `interviews/${interviewId}`)).state).toBe("cancelled");
  for (const address of ["rival@example.com", "third@example.com"]) {
    const mails = (await school.mailTo(address)).filter((mail) => mail.candidate_id === id);
    expect(mails.filter(({ subject }) => subject.includes("no longer available"))).toHaveLength(1);
    expect(JSON.stringify(mails)).not.toContain("Birch");
  }
  expect((await third.send("GET", "offers")).text).not.toContain("Birch");
  expect((await third.send("POST", "offers", offerRequest(id))).status).toBe(409);
});

test("an offer can be accepted on its last day and not after, and then made anew", async () => {
  const { id, path, student } = await offered("slow@example.com", { expiresOn: inDays(0) });
  expect(await offersTo(id)).toMatchObject([{ can: { accept: true } }]);
  await school.sql("update offers set expires_on = expires_on - 1 where candidate_id = $1", id);
  expect((await student.ok("GET", "offers")).items).toMatchObject([{ state: "expired", can: { accept: false } }]);
  expect((await student.send("POST", `${path}/acceptance`)).body.message).toContain("expired");
  await employer.ok("POST", "offers", offerRequest(id));
});

const sweep = () => sweepClosedOffers(scopeOf(school.services));
const expiryMails = (id: string) =>
  school.sql("select recipient from mail where candidate_id = $1 and subject like '%has expired' order by 1", id);

test("an expiry is mailed to both sides once, also when two sweeps meet", async () => {
  const { id, standing } = await offered("silent@example.com", { expiresOn: inDays(0) });
  await sweep();
  expect(await expiryMails(id)).toEqual([]);
  expect((await standing()).stage).toBe("offered");
  await later(DAY_MS, () => Promise.all([sweep(), sweep()]));
  expect((await expiryMails(id)).map(({ recipient }) => recipient)).toEqual([
    "employer@example.com",
    "hr@example.com",
    "silent@example.com",
  ]);
  expect((await standing()).stage).toBe("interviewed");
});

test("an offer that expired long ago or was made anew is not mailed about", async () => {
  const [old, renewed] = [await offered("old@example.com"), await offered("renewed@example.com")];
  await school.sql("update offers set expires_on = $2 where candidate_id = $1", old.id, inDays(-8));
  await school.sql("update offers set expires_on = $2 where candidate_id = $1", renewed.id, inDays(-1));
  await hr.ok("POST", "offers", offerRequest(renewed.id));
  await sweep();
  expect([await expiryMails(old.id), await expiryMails(renewed.id)]).toEqual([[], []]);
  expect([(await old.standing()).stage, (await renewed.standing()).stage]).toEqual(["interviewed", "offered"]);
});

test("a declined offer leaves the stage to other companies' dealings, and the funnel as it was", async () => {
  const email = "choosy@example.com";
  const { id, path, student, standing } = await offered(email);
  await acceptCandidate(school, rival, email);
  const other = await rival.ok("POST", "offers", offerRequest(id));
  const funnel = await admin.ok("GET", "reports/funnel");
  await student.ok("POST", `${path}/refusal`, {});
  expect((await standing()).stage).toBe("offered");
  await student.ok("POST", `offers/${other.id}/refusal`, {});
  expect((await standing()).stage).toBe("interviewed");
  expect(await admin.ok("GET", "reports/funnel")).toEqual(funnel);
  await admin.ok("POST", "candidates/import", formOf({ file: new File([`email,location\n${email},Ohio`], "sheet") }));
  expect(await school.recordOf(email)).toMatchObject({ location: "Ohio", stage: "interviewed" });
});

test.each([
  ["refusal", "declined"],
  ["withdrawal", "withdrawn"],
])("a late %s undoes the hire, and an admin can take that back", async (how, state) => {
  const { id, path, student, standing } = await offered(`${how}@example.com`);
  await student.ok("POST", `${path}/acceptance`);
  await (how === "refusal" ? student : hr).ok("POST", `${path}/${how}`, { reason: "Plans changed" });
  expect(await standing()).toEqual({ stage: "interviewed", listed: true, filled: 0 });
  expect(await offersTo(id)).toMatchObject([{ state, endReason: "Plans changed" }]);
  expect((await student.send("POST", `${path}/acceptance`)).status).toBe(409);
  await admin.ok("DELETE", `${path}/placement/ending`);
  expect(await standing()).toEqual(HIRED);
  expect((await school.mailTo(`${how}@example.com`))[0].text).toContain("corrected its record");
});

test.each([
  ["never_started", true],
  ["ended", false],
])("a placement that is %s reopens the position", async (ending, listed) => {
  const { id, path, student, standing } = await offered(`${ending}@example.com`);
  await student.ok("POST", `${path}/acceptance`);
  const end = (visitor, changes = {}) =>
    visitor.send("PUT", `${path}/placement/ending`, { ending, endedOn: inDays(0), reason: "Team closed", ...changes });
  expect((await end(employer, { endedOn: inDays(1) })).body.fields).toHaveProperty("endedOn");
  expect((await end(employer, { ending: "ended" })).body.fields).toHaveProperty("endedOn");
  await later(30 * DAY_MS, async () => {
    const manager = await school.as("employer");
    expect((await manager.send("POST", `${path}/withdrawal`, {})).status).toBe(409);
    expect((await end(manager)).status).toBe(200);
  });
  expect(await standing()).toEqual({ stage: "interviewed", listed, filled: 0 });
  expect((await admin.ok("GET", `candidates/${id}/history`)).items.at(-1)).toMatchObject({ details: ["Team closed"] });
});

test("a hire can end from its corrected start date on, whatever the offer said", async () => {
  const { id, path, student } = await offered("early@example.com");
  await student.ok("POST", `${path}/acceptance`);
  const [job] = (await admin.ok("GET", `candidates/${id}/employment`)).jobs;
  await admin.ok("PUT", `placements/${job.id}`, { ...job, inField: "yes", evidence: "", startsOn: inDays(-10) });
  const end = (endedOn: string) =>
    employer.send("PUT", `${path}/placement/ending`, { ending: "ended", endedOn, reason: "Left" });
  expect((await end(inDays(-11))).body.fields).toHaveProperty("endedOn");
  expect((await end(inDays(-5))).status).toBe(200);
});

test("the pipeline has each person at one step, from saved to hired", async () => {
  const email = "piped@example.com";
  const id = await makeAvailable(school, admin, email, { first: "Piper", last: "Aab" });
  const requirementId = await addRequirement();
  const seen = [];
  const look = async () =>
    seen.push(
      (await pipeline(requirementId)).steps
        .filter(({ names }) => names.includes("Piper Aab"))
        .map(({ step }) => step)
        .join(),
    );
  await employer.ok("PUT", `candidates/${id}/saved`, { saved: true });
  await look();
  const { interviewId, path, slots } = await inquire(school, employer, email, { requirementId });
  await look();
  await school.visitor().ok("POST", path, { start: slots[0] });
  await look();
  await employer.ok("POST", `interviews/${interviewId}/feedback`, feedbackRequest());
  await look();
  const offer = await employer.ok("POST", "offers", offerRequest(id, { requirementId }));
  await look();
  await admin.ok("POST", `offers/${offer.id}/acceptance`);
  await look();
  expect(seen).toEqual(["saved", "invited", "interviewing", "accepted", "offered", "hired"]);
});

test("somebody invited to a next round stays at Interviewing", async () => {
  const email = "rounds@example.com";
  const id = await makeAvailable(school, admin, email);
  const requirementId = await addRequirement();
  await acceptCandidate(
    school,
    employer,
    email,
    { finalDecision: "Pending", newMeeting: inDays(7) },
    { requirementId },
  );
  expect(await school.sql("select from interviews where candidate_id = $1 and status = 'invited'", id)).toHaveLength(1);
  const counts = Object.fromEntries((await pipeline(requirementId)).steps.map(({ step, count }) => [step, count]));
  expect(counts).toMatchObject({ invited: 0, interviewing: 1 });
});

test("documents go both ways, are judged by content, and never replace each other", async () => {
  const { id: candidateId, student } = await offered("signer@example.com");
  const fake = formOf({ candidateId, file: new File(["<script>"], "Contract.pdf") });
  expect((await hr.send("POST", "documents", fake)).body.fields).toHaveProperty("file");
  const form = await documentForm({ candidateId, needsSignature: "true", submissionKey: randomUUID() });
  const [{ id }] = await Promise.all([1, 2].map(() => hr.ok("POST", "documents", form)));
  expect((await student.ok("GET", "documents")).items).toMatchObject([{ id, state: "awaited" }]);

  const namesake = await hr.ok("POST", "documents", await documentForm({ candidateId }, "Contract.pdf", "Other terms"));
  const copy = await documentForm({}, "Contract.pdf", "Signed");
  const returned = await student.ok("POST", `documents/${id}/copies`, copy);
  await student.ok("POST", `documents/${id}/copies`, formOf({ file: new File([await sidewaysPhoto()], "page.jpg") }));
  expect((await hr.ok("GET", `documents?candidateId=${candidateId}`)).items).toMatchObject([
    { state: "sent", copies: [] },
    { state: "returned", copies: [{ name: "Contract.pdf" }, { name: "page.jpg" }] },
  ]);
  for (const [fileId, sent] of [
    [id, form],
    [returned.id, copy],
  ]) {
    expect((await hr.send("GET", `documents/${fileId}/file`)).bytes).toEqual(
      Buffer.from(await sent.get("file").arrayBuffer()),
    );
  }
  expect((await hr.send("DELETE", `documents/${id}`)).status).toBe(409);
  await hr.ok("DELETE", `documents/${namesake.id}`);
  expect((await student.send("GET", `documents/${namesake.id}/file`)).status).toBe(404);
});

test("a merge moves documents but not a second hire, and erasure leaves neither file nor words", async () => {
  const [kept, other] = [await offered("kept@example.com"), await offered("twin@example.com", { note: "Quenby" })];
  await hr.ok("POST", "documents", await documentForm({ candidateId: other.id }, "Quenby.pdf"));
  for (const { student, path } of [kept, other]) await student.ok("POST", `${path}/acceptance`);
  const preview = () => admin.ok("GET", `candidates/${kept.id}/merges/${other.id}`);
  expect((await preview()).obstacles).toEqual([expect.stringContaining("Both have accepted")]);
  await other.student.ok("POST", `${other.path}/refusal`, { reason: "Quenby again" });
  await admin.ok("POST", `candidates/${kept.id}/merges/${other.id}`, { version: (await preview()).version });
  expect((await kept.student.ok("GET", "documents")).items).toMatchObject([{ name: "Quenby.pdf" }]);
  expect(await kept.standing()).toEqual(HIRED);

  await admin.ok("DELETE", `candidates/${kept.id}`);
  for (const table of ["files", "offers", "placements", "mail"]) {
    expect(await school.sql(`select from ${table} as found where found::text like '%Quenby%'`)).toEqual([]);
  }
  expect(await offersTo(kept.id)).toEqual([]);
  expect((await pipeline(kept.requirementId)).requirement.filled).toBe(1);
});

test("a leaver's candidates go to the company's other HR users, and without any to its managers", async () => {
  const { id: candidateId } = await offered("orphan@example.com");
  const { id } = await hr.ok("POST", "documents", await documentForm({ candidateId }));
  const [{ organization_id: organizationId }] = await school.sql(
    "select organization_id from users where id = $1",
    hrUser.id,
  );
  const colleague = await invitePartner(school, admin, "second.hr@example.com", { role: "hr", organizationId });
  const readers = () =>
    Promise.all(
      [colleague, employer].map(async (visitor) => (await visitor.send("GET", `documents/${id}/file`)).status),
    );
  const leave = (userId: string) => school.sql("update users set deactivated_at = now() where id = $1", userId);
  expect(await readers()).toEqual([404, 404]);
  await leave(hrUser.id);
  expect(await readers()).toEqual([200, 404]);
  await leave(colleague.userId);
  expect((await readers())[1]).toBe(200);
});

test("a manager who hides names sees the saved by their stand-ins, in an order that tells nothing", async () => {
  const manager = await invitePartner(school, admin, "hider@example.com", { organizationName: "Hiders" });
  await addRequirement(manager);
  const ids = [];
  for (const n of [1, 2, 3]) ids.push(await makeAvailable(school, admin, `hidden${n}@example.com`));
  ids.sort();
  for (const [index, id] of ids.entries()) {
    await school.sql("update candidates set first = 'Sam', last = $2 where id = $1", id, ["Zed", "Moe", "Abe"][index]);
    await manager.ok("PUT", `candidates/${id}/saved`, { saved: true });
  }
  const saved = async () => (await manager.ok("GET", "pipelines")).items[0].steps[0].names;
  expect(await saved()).toEqual(["Sam Abe", "Sam Moe", "Sam Zed"]);
  await manager.ok("PUT", "candidate-search", { hideNames: true });
  expect(await saved()).toEqual(ids.map((id) => `Candidate ${id.slice(0, 6).toUpperCase()}`));
});

test("the saved of a school's own program count toward its requirements, also once it is renamed", async () => {
  await admin.ok("POST", "programmes", programmeRequest());
  const id = await makeAvailable(school, admin, "analyst@example.com", { first: "Dana", last: "Tables" });
  await school.sql(
    "update candidates set programme_id = (select id from programmes where code = 'Data') where id = $1",
    id,
  );
  await employer.ok("PUT", `candidates/${id}/saved`, { saved: true });
  const requirementId = await addRequirement(employer, "Data Analytics");
  const saved = async () => (await pipeline(requirementId)).steps[0].names;
  expect(await saved()).toEqual(["Dana Tables"]);
  await admin.ok("PUT", "programmes/Data", programmeRequest({ name: "Data Science" }));
  expect(await saved()).toEqual(["Dana Tables"]);
});
