import { expect, test } from "vitest";
import { currentStage } from "./stages";

test.each([
  ["", "new"],
  ["assessed applied", "assessed"],
  ["enrolled available graduated", "available"],
  ["enrolled available unavailable", "enrolled"],
  ["available interviewed accepted interviewed", "accepted"],
  ["enrolled available withdrew unavailable", "withdrew"],
  ["applied assessed rejected applied", "applied"],
])("after [%s] the stage is %s", (events, stage) => {
  expect(currentStage(events.split(" ").filter(Boolean))).toBe(stage);
});

test("deferring or not completing stands until the next enrolment, and never hides a later stage", () => {
  expect(currentStage(["admitted", "enrolled", "deferred"])).toBe("deferred");
  expect(currentStage(["admitted", "enrolled", "deferred", "enrolled"])).toBe("enrolled");
  expect(currentStage(["enrolled", "hired", "not_completed"])).toBe("hired");
});
