import { describe, expect, test } from "vitest";
import { HOUR_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { later, openSchool } from "~tests/support/school";
import { hire } from "~tests/support/staff";
import { openClass } from "~tests/support/term";
import { sendAnnouncementJob } from "./sending";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

const EMAILS = ["ada", "bea", "cid"].map((name) => `${name}@example.com`);
const group = await openClass(school, admin, "Readers", EMAILS);
const [ada, bea, cid] = group.ids;
await school.sql("update candidates set language = 'es', first = '{last} <b>' where id = $1", bea);

const copiesOf = (subject: string) => school.sql("select * from mail where subject = $1 order by recipient", subject);
const reached = async (subject: string) => (await copiesOf(subject)).map(({ recipient }) => recipient);
const inAnHour = () => new Date(Date.now() + HOUR_MS).toISOString();

async function send(input: object, by = admin) {
  const sent = await by.ok("POST", "announcements", { text: "Hello {first}", ...input });
  await school.runJobs();
  return sent;
}

test("each gets their own copy, in their language, once, however often it is sent or its job is run", async () => {
  const input = {
    cohortId: group.id,
    subject: "Snow",
    text: "Hello {first} of {cohort}",
    translations: [{ language: "es", subject: "Snow", text: "Hola, {first}" }],
  };
  expect(await admin.ok("POST", "announcement-previews", input)).toMatchObject({
    mailed: 3,
    samples: [{ language: "en", readers: 2 }, { text: "Hola, {last} <b>" }],
  });
  expect(await reached("Snow")).toEqual([]);
  const [{ id }, again] = await Promise.all([1, 2].map(() => admin.ok("POST", "announcements", input)));
  expect(again.id).toBe(id);
  await Promise.all([1, 2].map(() => sendAnnouncementJob.run(scopeOf(school.services), id)));
  await school.runJobs();
  const copies = await copiesOf("Snow");
  expect(copies.map(({ recipient }) => recipient)).toEqual(EMAILS);
  expect(copies[0]).toMatchObject({
    text: expect.stringMatching(/^Hello \w+ of Readers/),
    reply_to: "admin@example.com",
    unsubscribe_url: null,
  });
  expect(copies[1].html).toContain("Hola, {last} &lt;b&gt;");
  const told = async (who) =>
    (await who.ok("GET", `candidates/${ada}/timeline`)).items.filter(({ title }) => title.includes("Snow"));
  expect(await told(admin)).toMatchObject([
    { details: [expect.stringContaining("of Readers"), "Not delivered: it is in the local mailbox."] },
  ]);
  expect(await told(await school.as("viewer"))).toMatchObject([
    { details: ["Not delivered: it is in the local mailbox."] },
  ]);
});

test("a crash in the middle of a batch leaves nobody with two copies, or none", async () => {
  const { id } = await admin.ok("POST", "announcements", { cohortId: group.id, subject: "Crash", text: "Hello" });
  await school.sql(
    `alter table mail add constraint crash check (subject <> 'Crash' or recipient <> 'bea@example.com')`,
  );
  await expect(sendAnnouncementJob.run(scopeOf(school.services), id)).rejects.toThrow();
  await school.sql("alter table mail drop constraint crash");
  await school.runJobs();
  expect(await reached("Crash")).toEqual(EMAILS);
});

test("what cannot be sent as it was meant is refused", async () => {
  const refusals = [
    [{ text: "Hello {frist}" }, "{frist} cannot be filled in"],
    [{ text: "Hi {first name}" }, "{first name} cannot"],
    [{ candidateId: ada }, "one person, cohort or view"],
    [{ expected: 2 }, "would now reach 3, not 2"],
    [{ sendAt: "2020-01-01T00:00:00Z" }, "within the coming year"],
    [{ translations: [{ language: "fr", subject: "a", text: "b" }] }, "turned on"],
  ] as const;
  for (const [changes, words] of refusals)
    expect(
      (await admin.send("POST", "announcements", { cohortId: group.id, subject: "No", text: "No", ...changes })).text,
    ).toContain(words);
  await school.runJobs();
  expect(await reached("No")).toEqual([]);
});

test("news to a view carries a way out, which news then honors and a class's mail does not", async () => {
  const { id: viewId } = await admin.ok("POST", "people-views", { name: "Ours", query: `cohortId=${group.id}` });
  await send({ viewId, subject: "Fair" });
  const path = `subscriptions/${await school.token(EMAILS[0], "unsubscribe")}`;
  expect(await school.visitor().ok("GET", path)).toEqual({ subscribed: true });
  for (const _ of [1, 2]) await school.visitor().ok("POST", path, {});
  expect((await admin.send("PUT", `candidates/${ada}/contact-choices`, { choice: "news", granted: true })).status).toBe(
    409,
  );
  expect((await send({ viewId, subject: "Gala" })).recipients).toBe(2);
  await send({ cohortId: group.id, subject: "Room" });
  expect([await reached("Gala"), await reached("Room")]).toEqual([EMAILS.slice(1), EMAILS]);
  expect((await admin.ok("GET", "announcements?q=Gala")).items[0].fates).toMatchObject({ local: 2, unsubscribed: 1 });
});

test("a view with a filter that cannot be read reaches nobody", async () => {
  const { id: viewId } = await admin.ok("POST", "people-views", { name: "Odd", query: "stage=gone" });
  expect((await admin.send("POST", "announcements", { viewId, subject: "All", text: "All" })).status).toBe(400);
});

describe("a scheduled message", () => {
  test("can be canceled, and is not sent for somebody who has left", async () => {
    const leaver = await hire(school, admin, { roles: ["coach"] });
    const { id } = await send({ cohortId: group.id, subject: "Off", sendAt: inAnHour() });
    await send({ cohortId: group.id, subject: "Left", sendAt: inAnHour() }, leaver);
    await admin.ok("DELETE", `announcements/${id}`);
    await admin.ok("PUT", `users/${leaver.id}/active`, { active: false });
    await later(2 * HOUR_MS, () => school.runJobs());
    expect([await reached("Off"), await reached("Left")]).toEqual([[], []]);
    expect(await reached("A scheduled message was not sent")).toEqual(["admin@example.com"]);
  });

  test("reaches those who are there when it leaves", async () => {
    await send({ cohortId: group.id, subject: "Later", sendAt: inAnHour() });
    await send({ candidateId: cid, subject: "For you", sendAt: inAnHour() });
    expect(await reached("Later")).toEqual([]);
    await admin.ok("POST", "enrolment-endings", { enrolmentIds: [group.seats[0].enrolmentId], status: "withdrawn" });
    await admin.ok("DELETE", `candidates/${cid}`);
    await later(2 * HOUR_MS, async () => {
      for (const _ of [1, 2]) await school.runJobs();
    });
    expect(await reached("Later")).toEqual([EMAILS[1]]);
    expect((await admin.ok("GET", "announcements?q=For you")).items).toEqual([]);
  });
});

test("an inbox message is answered once, which handles it", async () => {
  const asked = {
    firstName: "Kim",
    lastName: "Lo",
    email: "kim@example.com",
    whoAreYou: "Student",
    message: "Is there parking?",
  };
  await school.visitor().ok("POST", "messages", asked);
  const find = async () => (await admin.ok("GET", "messages?q=kim@example.com")).items[0];
  const { id } = await find();
  await Promise.all([1, 2].map(() => admin.ok("POST", `messages/${id}/answers`, { text: "Yes, behind the hall." })));
  expect(await school.mailTo(asked.email)).toMatchObject([
    { reply_to: "admin@example.com", text: expect.stringMatching(/^Yes, behind[\s\S]*Is there parking/) },
  ]);
  expect(await find()).toMatchObject({ handledAt: expect.any(String), answers: [{ by: "Dana Whitcombe" }] });
});

describe("rewording", async () => {
  const mailsIn = async (language: string) => (await admin.ok("GET", `automatic-mails/${language}`)).items;
  const reword = (language: string, source: string, text?: string, was?: string) =>
    admin.send("PUT", `automatic-mails/${language}`, { sentences: [{ source, text, was }] });
  const RESET = "Reset your password at {school}";
  async function resetSubject(email: string) {
    await school.visitor().ok("POST", "password-resets", { email });
    await school.runJobs();
    return (await school.mailTo(email))[0].subject;
  }

  test("changes a learner's mail in that language alone, and has a way back", async () => {
    await reword("en", RESET, "A new key to '{school}'");
    expect(await resetSubject("student@example.com")).toBe("A new key to ’Foothold’");
    expect(await resetSubject("hr@example.com")).toBe("Reset your password at Foothold");
    expect((await mailsIn("es")).flatMap(({ sentences }) => sentences).filter(({ own }) => own)).toEqual([]);
    expect((await reword("en", RESET, "Stale", RESET)).status).toBe(409);
    await reword("en", RESET);
    expect(await resetSubject("student@example.com")).toBe("Reset your password at Foothold");
  });

  test("keeps what a mail is for", async () => {
    const source = "It was set for {when}.";
    for (const [text, words] of [
      ["It was set.", "keep {when}"],
      ["For {when}, {pay}", "{pay} cannot"],
      ["For {when", "brace"],
      ["For {when, date}", "as the usual words"],
    ])
      expect((await reword("en", source, text)).text).toContain(words);
  });

  test.each(["en", "es"])("takes every sentence of every mail in %s", async (language) => {
    const all = new Map(
      (await mailsIn(language)).flatMap(({ sentences }) => sentences).map((one) => [one.source, one.usual]),
    );
    const sentences = [...all].map(([source, usual]) => ({ source, text: `${usual} ✓` }));
    expect(sentences.length).toBeGreaterThan(200);
    for (let from = 0; from < sentences.length; from += 100)
      await admin.ok("PUT", `automatic-mails/${language}`, { sentences: sentences.slice(from, from + 100) });
    expect(
      (await mailsIn(language))
        .flatMap((one) => one.sentences)
        .filter(({ own, usual }) => own?.replaceAll("’", "'") !== `${usual.replaceAll("’", "'")} ✓`),
    ).toEqual([]);
  });
});
