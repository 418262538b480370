import { expect, test } from "vitest";
import { ROLES_BY_PROGRAMME } from "~/main/example/lists";
import { DAY_MS } from "~/platform/durations";
import { readInvitation } from "~tests/support/invitations";
import { feedbackRequest, inquiryRequest, programmeRequest } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { inquire, makeAvailable } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");
const employer = await school.as("employer");
const rival = await school.as("rival");

const book = (path: string, start: string) => school.visitor().send("POST", path, { start });

async function invited(email: string, changes = {}, person = {}) {
  const id = await makeAvailable(school, admin, email, person);
  return { id, ...(await inquire(school, employer, email, changes)) };
}

test("a repeated inquiry is one interview and one mail, and a different one is refused while it is open", async () => {
  const id = await makeAvailable(school, admin, "asked@example.com");
  const replies = await Promise.all([1, 2, 3].map(() => employer.ok("POST", "inquiries", inquiryRequest(id))));
  expect(new Set(replies.map(({ interviewId }) => interviewId)).size).toBe(1);
  expect((await school.mailTo("asked@example.com")).filter(({ subject }) => subject.includes("invites"))).toHaveLength(
    1,
  );
  expect((await employer.send("POST", "inquiries", inquiryRequest(id, { endHour: 13 }))).status).toBe(409);
});

test.each([
  ["weekdays", []],
  ["weekdays[0]", [6]],
  ["startHour", 7],
  ["endHour", 9],
  ["durationMinutes", 45],
  ["timeZone", "Mars/Base"],
  ["meetingUrl", "javascript:alert(1)"],
])("a bad %s is named", async (name, value) => {
  const { id } = await school.recordOf("student@example.com");
  const reply = await employer.send("POST", "inquiries", inquiryRequest(id, { [name.replace("[0]", "")]: value }));
  expect(Object.keys(reply.body.fields)).toEqual([name]);
});

test("of several who want overlapping slots at once, one wins and the rest see fresh ones", async () => {
  const people = [];
  for (const n of [0, 1, 2, 3, 4, 5])
    people.push(await invited(`race${n}@example.com`, { durationMinutes: n % 2 ? 30 : 60 }));
  const [wanted] = people[0].slots;
  const replies = await Promise.all(people.map(({ path }) => book(path, wanted)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409, 409, 409]);
  const loser = people[replies.findIndex(({ status }) => status === 409)];
  expect((await school.visitor().ok("GET", loser.path)).slots).not.toContain(wanted);

  const overlap = `insert into attendances select $1, person_id, start + interval '10 minutes', "end" from attendances where start = $2`;
  await expect(school.sql(overlap, loser.interviewId, wanted)).rejects.toThrow("no_overlapping_interviews");
});

test("a candidate's interview with one company is left out of another's slots", async () => {
  const first = await invited("busy@example.com");
  const second = await inquire(school, rival, "busy@example.com");
  const start = first.slots.at(-1);
  expect(second.slots).toContain(start);
  await book(first.path, start);
  expect((await book(second.path, start)).status).toBe(409);
});

test("a repeat sends nothing, and a move updates the same event and frees the slot", async () => {
  const { path, slots, interviewId } = await invited(
    "mover@example.com",
    {},
    { first: 'Rui "Ray"', last: "Voss, Jr." },
  );
  await Promise.all([1, 2].map(() => book(path, slots[3])));
  expect((await book(path, slots[4])).body.slots).toContain(slots[3]);
  expect((await book(path, "2031-01-01T03:00:00Z")).status).toBe(400);

  const invitations = (await school.mailTo("mover@example.com")).filter(({ ics }) => ics);
  expect(invitations.map(({ ics }) => readInvitation(ics))).toMatchObject([
    { uid: interviewId, sequence: 1, start: slots[4], attendees: ['Rui "Ray" Voss, Jr.'] },
    { uid: interviewId, sequence: 0, start: slots[3], asksForReply: false },
  ]);
  expect(JSON.stringify(await school.mailTo("employer@example.com"))).not.toContain("mover@example.com");
});

test("an unanswered inquiry expires with its last slot", async () => {
  const { path, slots } = await invited("silent@example.com");
  await later(20 * DAY_MS, async () => {
    expect(await school.visitor().ok("GET", path)).toMatchObject({ state: "expired", slots: [] });
    expect((await book(path, slots[0])).status).toBe(409);
  });
});

test("feedback needs a booking, counts once, hands over to HR, and never shows the candidate a rating", async () => {
  const { id, path, slots, interviewId } = await invited("judged@example.com");
  const address = `interviews/${interviewId}/feedback`;
  expect((await employer.send("POST", address, feedbackRequest())).status).toBe(409);
  await book(path, slots[5]);
  const [hr] = (await employer.ok("GET", address)).hrUsers;
  const stranger = (await rival.ok("GET", "/api/auth/session")).user;
  expect((await employer.send("POST", address, feedbackRequest({ hrUserId: stranger.id }))).body.fields).toHaveProperty(
    "hrUserId",
  );
  expect((await employer.send("POST", address, feedbackRequest({ technicalDepth: 6 }))).body.fields).toHaveProperty(
    "technicalDepth",
  );

  await Promise.all([1, 2, 3].map(() => employer.ok("POST", address, feedbackRequest({ hrUserId: hr.id }))));
  expect((await employer.send("POST", address, feedbackRequest({ finalDecision: "Rejected" }))).status).toBe(409);
  const stages = await school.sql("select stage from stage_events where candidate_id = $1 order by id", id);
  expect(stages.map(({ stage }) => stage)).toEqual(["applied", "available", "interviewed", "accepted"]);
  expect(await school.mailTo("hr@example.com")).toMatchObject([{ subject: "Sam Okoro has been accepted" }]);
  const [news] = await school.mailTo("judged@example.com");
  expect(news.text).toContain("would like to go ahead");
  expect(news.text).not.toMatch(/sharp questions|\d/);
  expect((await book(path, slots[6])).status).toBe(409);
});

test("the roles to choose from are the listed ones, then the school's own programs", async () => {
  await admin.ok("POST", "programmes", programmeRequest());
  await admin.ok("POST", "programmes", programmeRequest({ code: "Design", name: "UI/UX" }));
  expect((await employer.ok("GET", "inquiry-options")).roles).toEqual([
    ...Object.values(ROLES_BY_PROGRAMME).flat(),
    "IT Support",
    "Data Analytics",
  ]);
});
