import { expect, test } from "vitest";
import { listingRefusal, programmeRefusal, standingOf } from "./standing";

const ENDINGS = { graduated: "graduated", deferred: "deferred", not_completed: "not_completed", withdrew: "withdrawn" };

/** One step a day, in one program, with the seat that those steps leave. */
function lifeOf(story: string) {
  const steps = story
    .split(" ")
    .filter(Boolean)
    .map((stage, day) => ({ stage, at: new Date(2030, 0, day + 1), programmeId: "own", causeId: null }));
  const enrolled = steps.findLast(({ stage }) => stage === "enrolled");
  const ended = enrolled && steps.find(({ stage, at }) => at > enrolled.at && stage in ENDINGS);
  const seat = { programmeId: "own", status: ENDINGS[ended?.stage] ?? "enrolled", endedAt: ended?.at ?? null };
  return { programmeId: "own", steps, seats: enrolled ? [{ ...seat, enrolledAt: enrolled.at }] : [] };
}

test.each([
  ["", "new", false],
  ["assessed applied", "assessed", false],
  ["enrolled available graduated", "available", true],
  ["enrolled available unavailable", "enrolled", false],
  ["available interviewed accepted interviewed", "accepted", true],
  ["enrolled available withdrew", "withdrew", false],
  ["enrolled withdrew available", "withdrew", false],
  ["enrolled withdrew hired", "hired", false],
  ["applied assessed rejected applied", "applied", false],
  ["applied available rejected applied", "applied", false],
  ["enrolled applied rejected", "enrolled", false],
  ["admitted enrolled deferred", "deferred", false],
  ["admitted enrolled deferred enrolled", "enrolled", false],
  ["enrolled hired not_completed", "hired", false],
])("after [%s] the stage is %s, and listed is %s", (story, stage, listed) => {
  expect(standingOf(lifeOf(story))).toMatchObject({ stage, listed });
});

test("only somebody who has left cannot be listed", () => {
  const refused = (story: string) => listingRefusal(standingOf(lifeOf(story))) !== undefined;
  const stories = ["", "enrolled deferred", "enrolled withdrew", "applied rejected", "applied rejected applied"];
  expect(stories.map(refused)).toEqual([false, false, true, true, false]);
});

test("a running seat holds its program against any later choice", () => {
  expect(standingOf({ ...lifeOf("enrolled"), programmeId: "other" }).programmeId).toBe("own");
  expect(programmeRefusal(lifeOf("enrolled"), "other")).toContain("End that enrollment first");
  expect(programmeRefusal(lifeOf("enrolled graduated"), "other")).toBeUndefined();
});
