import { expect, test } from "vitest";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import { dateIn } from "~/platform/time";
import { bookInterview, inDays } from "~tests/support/hiring";
import { feedbackRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { makeAvailable } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, employer, hr] = [await school.as("admin"), await school.as("employer"), await school.as("hr")];
const hrId = (await hr.ok("GET", "/api/auth/session")).user.id;

async function booked(email: string) {
  const id = await makeAvailable(school, admin, email);
  const path = `interviews/${await bookInterview(school, employer, email, { colleagueIds: [hrId] })}`;
  const stages = async () =>
    (await school.sql("select stage from stage_events where candidate_id = $1 order by id", id)).map(
      ({ stage }) => stage,
    );
  return { id, path, stages };
}

test("everyone on the panel gives their own, and only the lead's decision counts and is told", async () => {
  const { id, path, stages } = await booked("panel@example.com");
  const mails = (await school.mailTo("panel@example.com")).length;
  await hr.ok("PUT", `${path}/feedback/draft`, { draft: { technicalDepth: 1 } });
  expect((await hr.ok("GET", `${path}/feedback`)).draft).toEqual({ technicalDepth: 1 });
  expect((await employer.ok("GET", `${path}/feedback`)).draft).toEqual({});

  await hr.ok("POST", `${path}/feedback`, feedbackRequest());
  expect(await employer.ok("GET", `${path}/feedback`)).toMatchObject({
    interview: { state: "booked", decision: null },
    others: [{ author: "Colm Ferreira", decision: "Accepted", deciding: false }],
  });
  expect(await school.mailTo("panel@example.com")).toHaveLength(mails);

  await employer.ok("POST", `${path}/feedback`, feedbackRequest({ finalDecision: "Rejected" }));
  expect(await hr.ok("GET", path)).toMatchObject({ state: "completed", decision: "Rejected" });
  expect(await stages()).toEqual(["applied", "available", "interviewed"]);
  const [news] = await school.mailTo("panel@example.com");
  expect(news.text).toContain("not to go ahead");
  expect(news.text).not.toMatch(/sharp questions|\d/);
  expect((await employer.send("GET", `handovers/${id}`)).status).toBe(404);
});

test("a colleague reads the lead's feedback only after giving their own, which changes nothing", async () => {
  const { path } = await booked("late@example.com");
  await employer.ok("POST", `${path}/feedback`, feedbackRequest());
  expect((await hr.ok("GET", `${path}/feedback`)).others).toEqual([]);
  await hr.ok("POST", `${path}/feedback`, feedbackRequest({ finalDecision: "Rejected" }));
  expect(await hr.ok("GET", `${path}/feedback`)).toMatchObject({
    interview: { decision: "Accepted" },
    others: [{ deciding: true }],
  });
});

test("Pending with a date invites to one next round from that day, and can be settled later", async () => {
  const { path, stages } = await booked("again@example.com");
  const pending = (newMeeting: string) =>
    employer.send("POST", `${path}/feedback`, feedbackRequest({ finalDecision: "Pending", newMeeting }));
  expect((await pending(inDays(0))).body.fields).toHaveProperty("newMeeting");
  expect((await employer.ok("GET", path)).state).toBe("booked");

  const day = [20, 21, 22].map(inDays).find((date) => new Date(date).getUTCDay() % 6 !== 0);
  expect((await Promise.all([pending(day), pending(day)])).map(({ status }) => status)).toEqual([200, 200]);
  const next = await school.visitor().ok("GET", `bookings/${await school.token("again@example.com", "book")}`);
  expect(next).toMatchObject({ state: "invited", colleagues: [{ name: "Colm Ferreira" }] });
  expect(dateIn(new Date(next.slots[0]), DEFAULT_TIME_ZONE)).toBe(day);

  await employer.ok("PUT", `${path}/decision`, { finalDecision: "Accepted", hrUserId: hrId });
  await employer.ok("PUT", `${path}/decision`, { finalDecision: "Accepted", hrUserId: hrId });
  expect(await stages()).toEqual(["applied", "available", "interviewed", "accepted"]);
  expect((await employer.send("PUT", `${path}/decision`, { finalDecision: "Rejected" })).status).toBe(409);
});

test("settling Pending as Rejected calls off the next round, and no other company's interview", async () => {
  const email = "dropped@example.com";
  const { path } = await booked(email);
  await employer.ok("POST", `${path}/feedback`, feedbackRequest({ finalDecision: "Pending", newMeeting: inDays(20) }));
  const link = `bookings/${await school.token(email, "book")}`;
  const rival = await school.as("rival");
  const elsewhere = await bookInterview(school, rival, email);

  await employer.ok("PUT", `${path}/decision`, { finalDecision: "Rejected" });
  expect((await school.visitor().ok("GET", link)).state).toBe("cancelled");
  expect((await rival.ok("GET", `interviews/${elsewhere}`)).state).toBe("booked");
});

test("a no-show waits for the start, is not an interview, and gives way to feedback", async () => {
  const { id, path, stages } = await booked("absent@example.com");
  expect((await employer.send("POST", `${path}/no-show`)).status).toBe(409);
  await school.sql("update interviews set starts_at = now() - interval '1 hour' where candidate_id = $1", id);
  await Promise.all([1, 2].map(() => employer.ok("POST", `${path}/no-show`)));
  expect((await employer.ok("GET", path)).state).toBe("no_show");
  expect(await stages()).toEqual(["applied", "available"]);
  expect(
    (await school.mailTo("absent@example.com")).filter(({ subject }) => subject.includes("missed you")),
  ).toHaveLength(1);
  expect((await hr.send("POST", `${path}/feedback`, feedbackRequest())).status).toBe(409);
  await employer.ok("POST", `${path}/feedback`, feedbackRequest({ finalDecision: "Rejected" }));
  expect(await stages()).toContain("interviewed");
});

test("a next round that was held keeps its chosen day when it is approved", async () => {
  const { id, path } = await booked("kept@example.com");
  const day = [20, 21, 22].map(inDays).find((date) => new Date(date).getUTCDay() % 6 !== 0);
  await admin.ok("PUT", "inquiry-policy", { hold: true });
  await employer.ok("POST", `${path}/feedback`, feedbackRequest({ finalDecision: "Pending", newMeeting: day }));
  await admin.ok("PUT", "inquiry-policy", { hold: false });
  const [held] = await school.sql("select id from interviews where candidate_id = $1 and withheld", id);
  await admin.ok("POST", `interviews/${held.id}/approval`);
  const { slots } = await school.visitor().ok("GET", `bookings/${await school.token("kept@example.com", "book")}`);
  expect(dateIn(new Date(slots[0]), DEFAULT_TIME_ZONE)).toBe(day);
});
