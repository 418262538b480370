import fc from "fast-check";
import { expect, test } from "vitest";
import { standingOf } from "~/features/candidates/standing";
import { DAY_MS } from "~/platform/durations";
import { dateIn } from "~/platform/time";
import { businessDaysSince, caseOf, firstDayInTime } from "./case-rules";

const instants = fc.date({ min: new Date("2026-01-01"), max: new Date("2029-01-01"), noInvalidDate: true });

test("business days are the weekdays that a calendar would count", () => {
  fc.assert(
    fc.property(instants, fc.nat(40), (since, days) => {
      const later = Array.from({ length: days }, (_, n) => new Date(+since + (n + 1) * DAY_MS));
      expect(businessDaysSince(since, later.at(-1) ?? since, "UTC")).toBe(
        later.filter((day) => day.getUTCDay() % 6 !== 0).length,
      );
    }),
    { seed: 27 },
  );
});

test("the day turns in the school's zone", () => {
  const [fridayEvening, mondayEvening] = [new Date("2027-03-06T02:00Z"), new Date("2027-03-09T02:00Z")];
  expect(["America/New_York", "UTC"].map((zone) => businessDaysSince(fridayEvening, mondayEvening, zone))).toEqual([
    1, 2,
  ]);
});

test("the count of overdue cases draws its line where the flag does", () => {
  fc.assert(
    fc.property(instants, fc.nat(14 * DAY_MS), (now, waited) => {
      const [since, zone] = [new Date(+now - waited), "Asia/Kolkata"];
      expect(dateIn(since, zone) < firstDayInTime(now, zone, 5)).toBe(businessDaysSince(since, now, zone) > 5);
    }),
    { seed: 27 },
  );
});

const [early, late] = [new Date("2030-01-01"), new Date("2030-02-01")];

test("a rejection at the very instant of a deferral gives way to it, in the queue as in the stage", () => {
  const seat = { programmeId: "own", cohortId: "spring", status: "deferred", enrolledAt: early, endedAt: late };
  const steps = [{ programmeId: "own", stage: "rejected", at: late, causeId: null }];
  expect([
    caseOf({ seat, decision: { outcome: "rejected", decidedAt: late, cohortId: null } }).state,
    standingOf({ programmeId: "own", steps, seats: [seat] }).stage,
  ]).toEqual(["admitted", "deferred"]);
});

test("a withdrawal that is dated before its seat was entered still uses up the admission between the two", () => {
  const seat = { cohortId: "spring", status: "withdrawn", enrolledAt: late, endedAt: early };
  const decision = { outcome: "admitted", decidedAt: new Date("2030-01-15"), cohortId: null };
  expect(caseOf({ seat, decision }).state).toBe("declined");
});
