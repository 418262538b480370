import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "~/platform/durations";
import { openCohort } from "~tests/support/classroom";
import { readInvitation } from "~tests/support/invitations";
import { eventRequest, inquiryRequest } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { acceptInvitation, inquire, makeAvailable } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, employer, rival, student] = await Promise.all(
  (["admin", "employer", "rival", "student"] as const).map(school.as),
);
const userId = async (email: string) => (await school.sql("select id from users where email = $1", email))[0].id;
const [employerId, hrId] = [await userId("employer@example.com"), await userId("hr@example.com")];
const { userId: peerId } = await employer.ok("POST", "team", {
  first: "Pia",
  last: "Peer",
  email: "peer@example.com",
  role: "employer",
});
const peer = await acceptInvitation(school, "peer@example.com");

const guest = school.visitor();
const subjects = async (email: string) => (await school.mailTo(email)).map(({ subject }) => subject);
const lastInvitation = async (email: string) => readInvitation((await school.mailTo(email)).find(({ ics }) => ics).ics);
const newTimes = {
  weekdays: [1, 2, 3, 4, 5],
  startHour: 17,
  endHour: 19,
  durationMinutes: 30,
  timeZone: "America/New_York",
};

async function invited(email: string, changes = {}, by = employer) {
  const id = await makeAvailable(school, admin, email, { last: email.split("@")[0] });
  const inquiry = await inquire(school, by, email, changes);
  const address = `interviews/${inquiry.interviewId}`;
  return { id, ...inquiry, address, book: (start = inquiry.slots[0]) => guest.ok("POST", inquiry.path, { start }) };
}

test("a candidate declines once, with a word for the company, which may then ask again", async () => {
  const { id, path, address, slots } = await invited("decliner@example.com");
  await Promise.all([1, 2].map(() => guest.ok("POST", `${path}/decline`, { note: "I took <b>another</b> job" })));
  expect(await employer.ok("GET", address)).toMatchObject({ state: "declined", endedBy: "candidate" });
  const told = (await school.mailTo("employer@example.com")).filter(
    ({ subject }) => subject === "Interview declined: Sam decliner",
  );
  expect(told).toMatchObject([
    {
      ics: null,
      text: expect.stringContaining("I took <b>another</b> job"),
      html: expect.stringContaining("&lt;b&gt;"),
    },
  ]);
  expect((await guest.send("POST", path, { start: slots[0] })).status).toBe(409);
  expect((await employer.send("POST", "inquiries", inquiryRequest(id))).status).toBe(200);
});

test("a candidate's cancellation frees the slot and tells the company, but not once it has begun", async () => {
  const [first, second] = [await invited("canceller@example.com"), await invited("next@example.com")];
  const [start] = first.slots;
  await first.book();
  await guest.ok("POST", `${first.path}/decline`);
  expect(await lastInvitation("employer@example.com")).toMatchObject({ uid: first.interviewId, method: "CANCEL" });
  await second.book(start);
  await later(Date.parse(start) - Date.now() + MINUTE_MS, async () => {
    expect((await guest.send("POST", `${second.path}/decline`)).status).toBe(409);
  });
});

test("a company moves a booking, but never makes the first one", async () => {
  const { address, slots, book } = await invited("moved@example.com");
  expect((await employer.send("PUT", `${address}/time`, { start: slots[0] })).status).toBe(409);
  await book();
  await peer.ok("PUT", `${address}/time`, { start: slots[1] });
  expect(await lastInvitation("moved@example.com")).toMatchObject({ sequence: 1, start: slots[1] });
  expect((await school.mailTo("moved@example.com"))[0].text).toContain("has been moved by Birch & Vale");
});

test("new times cancel the booked event, and the next booking is a new event", async () => {
  const { address, path, book, interviewId } = await invited("again@example.com");
  await book();
  await Promise.all([1, 2].map(() => employer.ok("POST", `${address}/offer`, { ...newTimes, note: "A clash, sorry" })));
  expect((await subjects("again@example.com")).filter((subject) => subject.startsWith("New times"))).toHaveLength(1);
  expect(await lastInvitation("again@example.com")).toMatchObject({ uid: interviewId, method: "CANCEL", sequence: 1 });
  const { state, startsAt, slots } = await guest.ok("GET", path);
  expect([state, startsAt, slots.length]).toEqual(["invited", null, 40]);
  await book(slots[0]);
  const rebooked = await lastInvitation("again@example.com");
  expect([rebooked.method, rebooked.sequence, rebooked.uid === interviewId]).toEqual(["REQUEST", 0, false]);
});

test("slots leave out a colleague's interviews, the candidate's classes and skipped dates", async () => {
  const elsewhere = await invited("elsewhere@example.com", {}, peer);
  const all = (await invited("plain@example.com")).slots;
  const [clash, lecture, skipped] = [all.at(-1), all.at(-4), all.at(-7).slice(0, 10)];
  await elsewhere.book(clash);
  const cohort = await openCohort(school, admin, "In class");
  const { candidateId } = await cohort.enrol("inclass@example.com");
  await admin.ok("PUT", `candidates/${candidateId}/availability`, { available: true });
  await admin.ok(
    "POST",
    `${cohort.path}/events`,
    eventRequest({ date: lecture.slice(0, 10), startTime: "11:45", endTime: "13:00" }),
  );
  const { path, slots } = await inquire(school, employer, "inclass@example.com", {
    colleagueIds: [peerId],
    skippedDates: [skipped],
  });
  expect(slots).toEqual(all.filter((slot) => slot !== clash && slot !== lecture && !slot.startsWith(skipped)));
  for (const start of [clash, lecture]) expect((await guest.send("POST", path, { start })).status).toBe(409);
});

test("an inquiry with no free time is not sent", async () => {
  const evenings = { weekdays: [1], startHour: 18, endHour: 19 };
  const first = await invited("monday@example.com", evenings, rival);
  await first.book();
  const id = await makeAvailable(school, admin, "nomonday@example.com");
  const reply = await rival.send(
    "POST",
    "inquiries",
    inquiryRequest(id, { ...evenings, skippedDates: [first.slots[1].slice(0, 10)] }),
  );
  expect([reply.body.fields.startHour, await subjects("nomonday@example.com")]).toEqual([
    expect.stringContaining("busy at all"),
    expect.not.arrayContaining([expect.stringContaining("invites")]),
  ]);
});

test("colleagues and requirements must be the company's own", async () => {
  const id = await makeAvailable(school, admin, "foreign@example.com");
  const [theirs] = (await rival.ok("GET", "inquiry-options")).requirements;
  for (const changes of [{ colleagueIds: [await userId("rival@example.com")] }, { requirementId: theirs.id }]) {
    expect(Object.keys((await employer.send("POST", "inquiries", inquiryRequest(id, changes))).body.fields)).toEqual(
      Object.keys(changes),
    );
  }
});

test("a leaver's interview goes to a manager who is free; whoever is dropped loses the event", async () => {
  const [own, theirs] = [
    await invited("handed@example.com", { colleagueIds: [hrId] }),
    await invited("blocker@example.com", {}, peer),
  ];
  const start = own.slots.find((slot) => theirs.slots.includes(slot));
  await Promise.all([own.book(start), theirs.book(start)]);
  expect(await lastInvitation("hr@example.com")).toMatchObject({ uid: own.interviewId, attendees: ["Colm Ferreira"] });
  const handOver = (interviewerId: string) =>
    admin.send("PUT", `${own.address}/panel`, { interviewerId, meetingUrl: "https://meet.example.com/a" });
  expect((await handOver(peerId)).body.message).toBe("Pia Peer is not free at that time.");
  expect((await handOver(hrId)).status).toBe(400);
  await peer.ok("POST", `${theirs.address}/cancellation`);
  await handOver(peerId);
  for (const email of ["peer@example.com", "handed@example.com"]) {
    expect(await lastInvitation(email)).toMatchObject({
      uid: own.interviewId,
      method: "REQUEST",
      sequence: 1,
      location: "https://meet.example.com/a",
    });
  }
  for (const email of ["employer@example.com", "hr@example.com"]) {
    expect(await lastInvitation(email)).toMatchObject({
      uid: own.interviewId,
      method: "CANCEL",
      status: null,
      sequence: 1,
    });
  }
  const busy = await school.sql("select person_id from attendances where interview_id = $1", own.interviewId);
  expect(busy.map((row) => row.person_id).sort()).toEqual([own.id, peerId].sort());
});

test("a held inquiry reaches the candidate only once approved, and never if turned down", async () => {
  const { id } = await school.recordOf("student@example.com");
  const known = async () => (await student.ok("GET", "interviews")).items.map(({ company }) => company);
  const before = { known: await known(), mails: await subjects("student@example.com") };
  await admin.ok("PUT", "inquiry-policy", { hold: true });
  const [kept, refused] = [
    await employer.ok("POST", "inquiries", inquiryRequest(id)),
    await rival.ok("POST", "inquiries", inquiryRequest(id)),
  ];
  await admin.ok("PUT", "inquiry-policy", { hold: false });
  expect([kept.held, (await admin.ok("GET", "interviews?state=held")).total]).toEqual([true, 2]);
  await admin.ok("POST", `interviews/${refused.interviewId}/cancellation`, { note: "Not this term" });
  expect((await school.mailTo("rival@example.com"))[0].text).toContain("Not this term");
  expect({ known: await known(), mails: await subjects("student@example.com") }).toEqual(before);
  expect((await student.send("POST", `interviews/${kept.interviewId}/booking-link`)).status).toBe(404);

  await later(30 * DAY_MS, async () => {
    await (await school.as("admin")).ok("POST", `interviews/${kept.interviewId}/approval`);
    expect((await guest.ok("GET", `bookings/${await school.token("student@example.com", "book")}`)).slots).toHaveLength(
      30,
    );
  });
  expect(await known()).toEqual(["Birch & Vale", ...before.known]);
});

test("an admin arranges and books for both sides, within the company's rights", async () => {
  const id = await makeAvailable(school, admin, "arranged@example.com");
  const { interviewId } = await admin.ok(
    "POST",
    "arranged-inquiries",
    inquiryRequest(id, { interviewerId: employerId }),
  );
  const [start] = (await admin.ok("GET", `interviews/${interviewId}/schedule`)).slots;
  await admin.ok("PUT", `interviews/${interviewId}/time`, { start });
  expect((await subjects("arranged@example.com")).filter((subject) => /interview/i.test(subject))).toEqual([
    "Interview booked: Birch & Vale",
  ]);
  await admin.ok("PUT", `candidates/${id}/availability`, { available: false });
  expect(
    (
      await admin.send(
        "POST",
        "arranged-inquiries",
        inquiryRequest(id, { interviewerId: await userId("rival@example.com") }),
      )
    ).status,
  ).toBe(404);
});

const runAt = (instant: number) => later(instant - Date.now(), () => school.runJobs());
const count = async (email: string, pattern: RegExp) =>
  (await subjects(email)).filter((subject) => pattern.test(subject)).length;

test("reminders go to everyone a day and an hour before the time that stands, once each", async () => {
  const { slots, book } = await invited("reminded@example.com", { colleagueIds: [hrId] });
  const [old, start] = [slots[0], slots.at(-1)].map(Date.parse);
  await book(slots[0]);
  await book(slots.at(-1));
  const reminders = () =>
    Promise.all([count("reminded@example.com", /reminder/), count("hr@example.com", /reminder: Sam reminded/)]);
  await runAt(old - MINUTE_MS);
  expect(await reminders()).toEqual([0, 0]);
  await runAt(start - DAY_MS + MINUTE_MS);
  expect(await reminders()).toEqual([1, 1]);
  await runAt(start - HOUR_MS + MINUTE_MS);
  expect(await reminders()).toEqual([2, 2]);
  expect((await school.mailTo("reminded@example.com"))[0].text).toContain("starts within the hour");
});

test("an unanswered inquiry is chased once, expires visibly, and can be offered again", async () => {
  const { address, path } = await invited("quiet@example.com");
  for (const days of [2, 4, 6]) {
    await runAt(Date.now() + days * DAY_MS);
    expect(await count("quiet@example.com", /waiting to hear/)).toBe(days < 3 ? 0 : 1);
  }
  await later(20 * DAY_MS, async () => {
    await school.runJobs();
    const manager = await school.as("employer");
    expect(await count("employer@example.com", /^Inquiry expired: Sam quiet/)).toBe(1);
    expect((await manager.ok("GET", "interviews?state=expired&q=quiet")).total).toBe(1);
    await manager.ok("POST", `${address}/offer`, newTimes);
    expect((await guest.ok("GET", path)).state).toBe("invited");
  });
});
