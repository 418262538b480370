import { expect, test } from "vitest";
import { STAGES } from "~/features/candidates/stages";
import { DAY_MS, HOUR_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { later, openSchool } from "~tests/support/school";
import { grantAnswers, inquire } from "~tests/support/steps";
import { loadDemo } from "./load";

const school = await openSchool("demo", { SMTP_URL: "smtp://127.0.0.1:9" });
const admin = await school.as("admin");

test("161 people, 72 alumni and 48 past applicants are spread over every stage, once", async () => {
  await loadDemo(scopeOf(school.services));
  const { stages } = await admin.ok("GET", "reports/overview");
  expect(stages.filter(({ count }) => count > 0).map(({ stage }) => stage)).toEqual(Object.keys(STAGES).slice(1));
  expect((await admin.ok("GET", "candidates")).total).toBe(281);
});

test("every report has something to show", async () => {
  await grantAnswers(admin);
  const [assessment] = (await admin.ok("GET", "reports/fairness")).steps;
  expect(assessment.traits.at(-1).groups[0]).toMatchObject({ group: "disabled", flagged: true });
  const { assessments } = await admin.ok("GET", "reports/entrance-test");
  expect(assessments.map(({ kr20 }) => kr20 > 0.5)).toEqual([true, true, true]);
  for (const { skills, ratings } of (await admin.ok("GET", "reports/skill-gaps")).programmes.slice(0, 2)) {
    expect([skills[0].gap > 0.1, ratings.length]).toEqual([true, 5]);
  }
});

test("it is dated relative to today", async () => {
  const phases = (await admin.ok("GET", "cohorts")).items.map(({ phase }) => phase);
  expect(new Set(phases)).toEqual(new Set(["upcoming", "running", "finished"]));
  expect(await school.sql("select stage from stage_events where at > now()")).toEqual([]);
  expect(await school.sql("select from interviews where starts_at > now()")).toHaveLength(8);
});

test("both employers can invite the student, and the mail stays local despite SMTP_URL", async () => {
  for (const who of ["employer", "rival"] as const) {
    const { slots } = await inquire(school, await school.as(who), "student@example.com");
    expect(slots).toHaveLength(30);
  }
  expect((await admin.ok("GET", "mail?to=Student@example.com")).items.map(({ subject }) => subject)).toEqual([
    "Quillstone Health invites Amara Okafor to an interview",
    "Birch & Vale invites Amara Okafor to an interview",
  ]);
});

const empty = await openSchool("empty");

test.each([1, 2, 3, 4, 5, 6])("it also loads %i days from now, whatever the weekday and hour", async (days) => {
  const rolledBack = new Error("rolled back");
  const load = () =>
    empty.services.db.transaction(async (db) => {
      await loadDemo({ ...scopeOf(empty.services), db });
      throw rolledBack;
    });
  await expect(later(days * (DAY_MS + 3.5 * HOUR_MS), load)).rejects.toBe(rolledBack);
});
