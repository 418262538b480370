import { once } from "node:events";
import { createServer } from "node:http";
import { text as bodyOf } from "node:stream/consumers";
import twilio from "twilio";
import { afterAll, describe, expect, test } from "vitest";
import { keywordOf, nextTextTime } from "~/features/messages/text-rules";
import { scopeOf } from "~/platform/server/context";
import { addDays, dateIn } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";
import { openSchool } from "~tests/support/school";
import { startSmtp } from "~tests/support/smtp";
import { at, openClass } from "~tests/support/term";
import { sendAnnouncementJob } from "./sending";

const texted: Record<string, string>[] = [];
let refusal: { status: number; code: number } | "hang up" | undefined;
const carrier = createServer(async (request, response) => {
  const fields = Object.fromEntries(new URLSearchParams(await bodyOf(request)));
  if (!refusal || refusal === "hang up") texted.push(fields);
  if (refusal === "hang up") return void request.socket.destroy();
  response
    .writeHead(refusal?.status ?? 201, { "content-type": "application/json" })
    .end(JSON.stringify(refusal ?? { sid: "SM1", status: "queued" }));
});
await once(carrier.listen(0, "127.0.0.1"), "listening");
const smtp = await startSmtp((address) => (address === "gone@example.com" ? "550 5.1.1 No such user" : undefined));
afterAll(() => Promise.all([smtp.stop(), carrier.close()]));

const TOKEN = "the-auth-token";
const school = await openSchool("demo", {
  ...{
    RATE_LIMITS: "off",
    SMTP_URL: smtp.url,
    TWILIO_ACCOUNT_SID: "AC1",
    TWILIO_AUTH_TOKEN: TOKEN,
    TWILIO_FROM: "+12025550100",
  },
  TWILIO_API_URL: `http://127.0.0.1:${carrier.address().port}`,
});
const admin = await school.as("admin");
const group = await openClass(school, admin, "Texted", ["ivy@example.com", "gone@example.com"]);
const [ivy, gone] = group.ids;
// From here on it is a real school, whose mail and texts leave.
school.services.demo = false;

const NUMBER = "+12025550177";
const setPhone = (phone: string) => school.sql("update candidates set phone = $2 where id = $1", ivy, phone);
await setPhone("(202) 555-0177");
const [{ id: coachId }] = await school.sql("select id from users where email = 'coach@example.com'");
await admin.ok("PUT", `candidates/${ivy}/owner`, { ownerId: coachId });

const ZONE = "America/New_York";
const tomorrowAt = (clock: string) => +instantAt(addDays(dateIn(new Date(), ZONE), 1), clock, ZONE);
const timelineOf = async (id: string) => (await admin.ok("GET", `candidates/${id}/timeline`)).items;
const consent = (granted: boolean) =>
  admin.send("PUT", `candidates/${ivy}/contact-choices`, { choice: "texts", granted, note: "On the form" });

async function runAt(clock: string) {
  await at(tomorrowAt(clock), async () => {
    for (const _ of [1, 2]) await school.runJobs();
  });
}

/** Returns the texts that it led to. */
async function text(subject: string, clock = "12:00") {
  const before = texted.length;
  await admin.ok("POST", "announcements", { cohortId: group.id, subject, text: `${subject}, {cohort}`, byText: true });
  await runAt(clock);
  return texted.slice(before);
}

function fromTwilio(path: string, fields: Record<string, string>, token = TOKEN) {
  const signature = twilio.getExpectedTwilioSignature(token, `${school.services.config.publicUrl}${path}`, fields);
  return school.visitor().send("POST", path, new URLSearchParams(fields), { "x-twilio-signature": signature });
}

const reply = (Body: string, MessageSid = crypto.randomUUID(), token = TOKEN) =>
  fromTwilio("/api/v1/webhooks/twilio", { From: NUMBER, Body, MessageSid }, token);

test("news has the headers for one click, and the timeline has each copy's fate", async () => {
  await admin.ok("POST", "announcements", { cohortId: group.id, about: "news", subject: "Fair", text: "Come" });
  await runAt("12:00");
  const headers = Object.fromEntries(
    smtp
      .to("ivy@example.com")
      .at(-1)
      .headerLines.map(({ key, line }) => [key, line]),
  );
  expect(headers["list-unsubscribe"]).toMatch(/^List-Unsubscribe: <http:\S+\/unsubscribe\/[\w-]+>$/);
  expect(headers).toMatchObject({
    "list-unsubscribe-post": "List-Unsubscribe-Post: List-Unsubscribe=One-Click",
    "reply-to": "Reply-To: admin@example.com",
  });
  const fateFor = async (id: string) =>
    (await timelineOf(id)).find(({ title }) => title.endsWith("Fair")).details.at(-1);
  expect([await fateFor(ivy), await fateFor(gone)]).toEqual([
    "Taken by the mail server.",
    expect.stringContaining("refused"),
  ]);
});

test("announcements wait in lanes of their own, behind every other mail", async () => {
  await admin.ok("POST", "announcements", { cohortId: group.id, subject: "Queue", text: "Wait" });
  const [{ id }] = await school.sql("select id from announcements where subject = 'Queue'");

  await sendAnnouncementJob.run(scopeOf(school.services), id);
  await school.visitor().ok("POST", "password-resets", { email: "hr@example.com" });
  const jobs = await school.sql(
    "select queue_name, priority from graphile_worker.jobs where task_identifier = 'deliver-bulk-mail'",
  );
  expect(jobs).toEqual([1, 2].map(() => ({ queue_name: expect.stringMatching(/^bulk-mail/), priority: 10 })));
  await runAt("12:00");
  expect(smtp.to("hr@example.com")).toHaveLength(1);
});

test("a waiting copy follows a change of address, and an earlier way out still works", async () => {
  const [, token] = /unsubscribe\/([\w-]+)/.exec(
    smtp
      .to("ivy@example.com")
      .map(({ text: words }) => words)
      .join(),
  );
  const queue = async (subject: string) => {
    const { id } = await admin.ok("POST", "announcements", { candidateId: ivy, about: "news", subject, text: "Hello" });
    await sendAnnouncementJob.run(scopeOf(school.services), id);
  };
  await queue("Followed");
  await admin.ok("PATCH", `candidates/${ivy}`, { email: "ivy.new@example.com" });
  await runAt("12:00");
  await queue("Unwanted");
  await school.visitor().ok("POST", `subscriptions/${token}`, {});
  await runAt("12:00");
  const subjects = ["ivy@example.com", "ivy.new@example.com"].map((to) =>
    smtp
      .to(to)
      .map(({ subject }) => subject)
      .filter((one) => /Followed|Unwanted/.test(one)),
  );
  expect(subjects).toEqual([[], ["Followed"]]);
});

describe("a text", () => {
  test("needs recorded consent, for the number that is on the record", async () => {
    expect(await text("Unasked")).toEqual([]);
    expect(
      (await admin.send("PUT", `candidates/${ivy}/contact-choices`, { choice: "texts", granted: true })).status,
    ).toBe(400);
    await consent(true);
    expect(await text("Asked")).toMatchObject([
      { To: NUMBER, From: "+12025550100", Body: "Foothold: Asked, Texted\nReply STOP to get no more texts." },
    ]);
    await setPhone("202 555 0178");
    expect(await text("Moved")).toEqual([]);
    await setPhone(NUMBER);
  });

  test("waits for the morning, and is withheld if consent ends by then", async () => {
    expect(await text("Early", "06:00")).toEqual([]);
    await runAt("09:00");
    expect(texted.at(-1).Body).toContain("Early");
    await text("Regretted", "06:00");
    await consent(false);
    await runAt("09:00");
    expect(texted.at(-1).Body).toContain("Early");
    await consent(true);
  });

  test("is delivered for good, in whatever order Twilio says so", async () => {
    const [{ StatusCallback }] = await text("Tracked");
    for (const MessageStatus of ["delivered", "sent"])
      expect((await fromTwilio(new URL(StatusCallback).pathname, { MessageStatus })).status).toBe(200);
    expect((await timelineOf(ivy)).find(({ title }) => title.endsWith("Tracked")).details).toContain(
      "The text was delivered.",
    );
  });

  test("is tried again after a refusal, but not where it may have left", async () => {
    const retry = async () => {
      refusal = undefined;
      await school.sql("update graphile_worker._private_jobs set run_at = now() where attempts > 0");
      await runAt("12:00");
    };
    for (const [fault, subject] of [
      [{ status: 429, code: 20429 }, "Busy"],
      ["hang up", "Lost"],
    ] as const) {
      refusal = fault;
      await text(subject);
      await retry();
      expect(texted.filter(({ Body }) => Body.includes(subject))).toHaveLength(1);
    }
  });

  test("that comes in reaches the timeline and the owner once, if it is signed", async () => {
    expect((await reply("Forged", "SM0", "another-token")).status).toBe(400);
    for (const _ of [1, 2]) expect((await reply("Running late", "SM9")).text).toBe("<Response/>");
    await school.runJobs();
    expect((await timelineOf(ivy)).filter(({ title }) => title === "Texted the school")).toMatchObject([
      { details: ["Running late"] },
    ]);
    expect(smtp.to("coach@example.com").filter(({ text: words }) => words.includes("Running late"))).toHaveLength(1);
  });

  test("is not sent against a person's own no, whatever their number becomes", async () => {
    const say = (granted: boolean) =>
      school.sql(
        "insert into text_consents (candidate_id, number, granted, via) values ($1, '+12025550111', $2, 'own')",
        ivy,
        granted,
      );
    await say(false);
    expect([await text("Refused"), (await consent(true)).status]).toEqual([[], 409]);
    await say(true);
    expect(await text("Elsewhere")).toEqual([]);
    await consent(true);
  });

  test("stops at STOP, which only START undoes, and at Twilio's word of one", async () => {
    await reply(" Stop. ");
    expect([await text("Stopped"), (await consent(true)).status]).toEqual([[], 409]);
    await reply("START");
    expect(await text("Started")).toHaveLength(1);
    refusal = { status: 400, code: 21610 };
    await text("Blocked");
    refusal = undefined;
    expect(await text("After")).toEqual([]);
  });
});

test.each([
  ["ALTO", "stop"],
  ["please stop texting me!", "stop"],
  ["No más mensajes", "stop"],
  ["I missed my bus stop", undefined],
  ["Can you cancel my meeting?", undefined],
  ["unstop", "start"],
  ["stop thanks", "stop"],
  ["No me manden más mensajes", "stop"],
  ["I couldn't stop sending applications", undefined],
  ["Yes!", undefined],
])("%s means %s", (words, keyword) => expect(keywordOf(words)).toBe(keyword));

test("quiet hours end by the clock, also on the night that it changes", () => {
  expect(nextTextTime(new Date("2031-11-02T00:00:00Z"), ZONE, { from: 9, to: 20 })).toEqual(
    new Date("2031-11-02T14:00:00Z"),
  );
});
