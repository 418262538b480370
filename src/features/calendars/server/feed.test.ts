import ICAL from "ical.js";
import { expect, test } from "vitest";
import { calendarSteps } from "~tests/support/calendars/steps";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo");
const { admin, newEmployer, ask } = await calendarSteps(school);

const feedOf = async (who) => new URL((await who.ok("POST", "me/calendar/feed")).url).pathname;
const fetchFeed = (path: string) => school.visitor().send("GET", path);

function eventsIn(text: string) {
  return new ICAL.Component(ICAL.parse(text))
    .getAllSubcomponents("vevent")
    .map((event) => ["uid", "sequence", "status", "dtstart"].map((name) => String(event.getFirstPropertyValue(name))));
}

test("the feed holds one's own interviews just as the mails do", async () => {
  const ada = await newEmployer("ada");
  const [path, hrPath] = [await feedOf(ada), await feedOf(await school.as("hr"))];
  const { interviewId, slots, book } = await ask(ada);
  const empty = await fetchFeed(path);
  expect(empty.headers.get("content-type")).toBe("text/calendar; charset=utf-8");
  expect(empty.text).toContain("REFRESH-INTERVAL;VALUE=DURATION:PT1H");
  expect(eventsIn(empty.text)).toEqual([]);
  const cancel = () => ada.ok("POST", `interviews/${interviewId}/cancellation`, {});
  for (const change of [() => book(slots[0]), () => book(slots[1]), cancel]) {
    await change();
    const [{ ics }] = await school.mailTo(ada.email);
    expect(eventsIn((await fetchFeed(path)).text)).toEqual(eventsIn(ics));
  }
  const colleagues = await ask(await school.as("employer"));
  await colleagues.book(colleagues.slots[0]);
  expect((await fetchFeed(hrPath)).text).not.toContain(colleagues.interviewId);
});

test("a student's feed has their cohort's events and no other's, and ends with their erasure", async () => {
  const { id } = await school.recordOf("student@example.com");
  const [{ cohort_id }] = await school.sql(
    "update enrolments set status = 'enrolled', ended_at = null where candidate_id = $1 returning cohort_id",
    id,
  );
  const added = await school.sql(
    `insert into cohort_events (cohort_id, kind, title, start, "end")
     select id, 'class', 'Demo day', now() + '1 day', now() + '2 days' from cohorts returning id, cohort_id`,
  );
  const path = await feedOf(await school.as("student"));
  const { text } = await fetchFeed(path);
  expect(added.filter((event) => text.includes(event.id))).toMatchObject([{ cohort_id }]);
  await admin.ok("DELETE", `candidates/${id}`);
  expect((await fetchFeed(path)).status).toBe(404);
});

test("an address dies when it is replaced or revoked, or the account deactivated, and is never kept or logged", async () => {
  const bo = await newEmployer("bo");
  const statusOf = async (path: string) => (await fetchFeed(path)).status;
  const [replaced, revoked] = [await feedOf(bo), await feedOf(bo)];
  expect([await statusOf(replaced), await statusOf(revoked)]).toEqual([404, 200]);
  await bo.ok("DELETE", "me/calendar/feed");
  expect(await statusOf(revoked)).toBe(404);
  const last = await feedOf(bo);
  expect(await statusOf(last)).toBe(200);
  const kept = JSON.stringify([school.logLines, await school.sql("select * from calendar_feeds")]);
  for (const path of [replaced, revoked, last]) expect(kept).not.toContain(path.split("/").at(-2));
  for (const active of [false, true]) {
    await admin.ok("PUT", `users/${bo.userId}/active`, { active });
    expect(await statusOf(last)).toBe(404);
  }
});
