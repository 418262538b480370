import { expect, test } from "vitest";
import { readPlace } from "~/platform/server/places/read-place";
import { LOCATION_SUGGESTIONS } from "./labels";
import { type Facts, judgeMatch, POINTS } from "./matching";

const wanted = { programmeId: "web", location: "Ohio", startBy: "2027-03-01" };
const none = { coursework: null, passedTask: false, declared: false };
const person: Facts = {
  programmeId: "web",
  programmeName: "Full-Stack",
  overallGrade: 80,
  location: "Detroit, MI",
  relocate: "willingRegion",
  hired: false,
  trainingUntil: null,
  skills: [],
};
const placed = (row) => ({ ...row, place: row.location && readPlace(row.location, "US") });
const judge = (changes: Partial<Facts>, job = {}) =>
  judgeMatch(placed({ ...person, ...changes }), placed({ ...wanted, ...job }));

test("a match is explained in words, and its points add up", () => {
  const { score, points, reasons } = judge({
    skills: [
      { ...none, skill: "React.JS", coursework: { label: "React", grade: 92 }, declared: true },
      { ...none, skill: "Python", passedTask: true },
      { ...none, skill: "Git", declared: true },
      { ...none, skill: "AWS" },
    ],
  });
  expect(points).toEqual({ programme: 25, skills: 19, grade: 12, location: 12, availability: 10 });
  expect(score).toBe(78);
  expect(reasons.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    "earned: React 92 in coursework",
    "earned: Passed a coding task in Python",
    "declared: Git is self-declared",
    "gap: No evidence of AWS",
    "earned: Overall grade 80",
    "fit: Full-Stack program",
    "fit: Will relocate to Ohio",
    "fit: Available now",
  ]);
});

test("the best possible match is 100, and a missing grade is said to be missing", () => {
  expect(judge({ overallGrade: 100 }, { workplace: "remote" }).score).toBe(100);
  expect(judge({ overallGrade: null }).reasons).toContainEqual({ kind: "gap", text: "Not graded yet" });
  expect(judge({ programmeId: "cyber" }).points.programme).toBe(0);
});

test.each([
  ["Dayton, Ohio", "notWilling", 15],
  ["Detroit, MI", "willingState", 0],
  ["Detroit, MI", null, 5],
  ["Austin, TX", "willingRegion", 0],
  ["Austin, TX", "willingCountry", 12],
  ["Toronto", "willingCountry", 0],
  ["Somewhere nice", "willingCountry", 5],
  [null, "willingCountry", 5],
] as const)("living in %s and %s earns %i for a job in Ohio", (location, relocate, points) => {
  expect(judge({ location, relocate }).points.location).toBe(points);
});

test("availability needs training to end in time, and no accepted job", () => {
  expect(judge({ trainingUntil: "2027-03-01" }).points.availability).toBe(POINTS.availability);
  expect(judge({ trainingUntil: "2027-03-02" }).points.availability).toBe(0);
  expect(judge({ hired: true }).points.availability).toBe(0);
});

test("the suggestions are Remote, fifty states, the capital and five territories", () => {
  expect(new Set(LOCATION_SUGGESTIONS).size).toBe(57);
});
