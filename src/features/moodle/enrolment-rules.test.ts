import { expect, test } from "vitest";
import { enrolmentChanges } from "./enrolment-rules";

const held = { courseId: 2, programmeId: "web", suspended: false };

test("a course that two programmes share is joined once, and stays open while either has a claim", () => {
  const standings = (web, cyber) => [
    { programmeId: "web", courseId: 2, claim: web },
    { programmeId: "cyber", courseId: 2, claim: cyber },
  ];
  expect(enrolmentChanges(standings("due", "due"), [])).toEqual([held]);
  expect(enrolmentChanges(standings("none", "due"), [held])).toEqual([]);
  expect(enrolmentChanges(standings("none", "none"), [held])).toEqual([{ ...held, suspended: true }]);
});

test("when a programme moves to another course, graduates keep the old one and leavers still lose it", () => {
  const moved = (claim) => [{ programmeId: "web", courseId: 9, claim }];
  expect(enrolmentChanges(moved("finished"), [held])).toEqual([]);
  expect(enrolmentChanges(moved("none"), [held])).toEqual([{ ...held, suspended: true }]);
});

test("a change that Moodle never acknowledged is sent again", () => {
  const standings = [{ programmeId: "web", courseId: 2, claim: "due" }];
  expect(enrolmentChanges(standings, [{ ...held, suspended: null }])).toEqual([held]);
});
