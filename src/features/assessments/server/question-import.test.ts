import { expect, test } from "vitest";
import { attemptRequest, formOf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { assessmentAt } from "~tests/support/steps";
import { readQuestions } from "./question-files";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

const read = async (text: string) =>
  (await readQuestions(Buffer.from(text))).map(
    ({ prompt, options, key, fault }) => fault ?? [prompt, options[key - 1], options.length],
  );
const load = (id: string, text: string) =>
  admin.ok("POST", `assessment-bank/${id}/questions`, formOf({ file: new File([text], "q") }));

const AIKEN =
  "Which port is HTTPS?\r\nA. 80\r\nB) 443\r\nC. 22\r\nANSWER: B\r\n\r\nRAM forgets.\r\nA. True\r\nB. False\r\nANSWER: A\r\n";

test.each([
  ["Aiken", AIKEN],
  ["GIFT", "// A comment\n$CATEGORY: Desk\n\n::Ports:: Which port is HTTPS? {~80 =443#Right ~22}\n\nRAM forgets.{T}"],
  [
    "a sheet in another order",
    "Answer,Option 3,Option 2,Option 1,Question\n443,22,443,80,Which port is HTTPS?\nA,,False,True,RAM forgets.",
  ],
  ["a sheet", "\uFEFFQuestion;A;B;C;Answer\nWhich port is HTTPS?;80;443;22;b\nRAM forgets.;True;False;;True\n"],
])("%s gives the same questions", async (_, text) => {
  expect(await read(text)).toEqual([
    ["Which port is HTTPS?", "443", 3],
    ["RAM forgets.", "True", 2],
  ]);
});

test("a question that cannot be marked is named, and the rest are read", async () => {
  expect(await read("Tell us more.{}\n\nPick two.{~%50%a ~%50%b ~c}\n\nUp?{F}")).toEqual([
    expect.stringContaining("Only multiple choice"),
    expect.stringContaining("several right answers"),
    ["Up?", "False", 2],
  ]);
  expect(await read("Question,A,B,Answer\nHalf of 2?,2,1,1")).toEqual([expect.stringContaining("option A or B")]);
  await expect(read("Dear all")).rejects.toThrow("neither Aiken nor GIFT");
});

test("Moodle's HTML keeps its meaning, or the question is left out", async () => {
  expect(
    await read("[html]<p>2<sup>10</sup> &times; H<sub>2</sub>?</p>{T}\n\n[html]<table><td>1<td>2</table>{T}"),
  ).toEqual([["2^(10) × H_2?", "True", 2], expect.stringContaining("a table")]);
});

test("a blank assessment takes a file once, and is used only after it is published", async () => {
  const { id } = await admin.ok("POST", "assessment-bank", { title: "Help desk" });
  expect((await admin.send("POST", `assessment-bank/${id}/publication`, {})).status).toBe(409);
  expect(await load(id, AIKEN)).toEqual({ added: 2, repeated: 0, leftOut: [] });
  expect(await load(id, AIKEN)).toEqual({ added: 0, repeated: 2, leftOut: [] });
  const assign = () => admin.send("PUT", "programmes/Cyber/assessments", { standard: id });
  expect((await assign()).status).toBe(400);

  expect((await admin.send("POST", `assessment-bank/${id}/publication`, {})).text).toContain("set the pass mark");
  await admin.ok("PUT", `assessment-bank/${id}`, { passMark: 2, draft: true });
  await admin.ok("POST", `assessment-bank/${id}/publication`, {});
  expect((await assign()).status).toBe(200);
  const attempt = await school.visitor().ok("POST", "attempts", attemptRequest("q@example.com", { course: "Cyber" }));
  expect(attempt.questions.map(({ options }) => options.length).sort()).toEqual([2, 3]);
});

test("a deletion in the draft reaches nobody until it is published, and a stale tab cannot publish it", async () => {
  const { id, questions, revision } = await assessmentAt(admin, "/bc-exam");
  const asked = async (email: string) =>
    (await school.visitor().ok("POST", "attempts", attemptRequest(email))).questions.length;
  await admin.ok("DELETE", `assessment-bank/${id}/questions/${questions[0].id}`, { draft: true });
  expect(await asked("before@example.com")).toBe(questions.length);
  expect((await admin.send("POST", `assessment-bank/${id}/publication`, { revision })).status).toBe(409);
  await admin.ok("POST", `assessment-bank/${id}/publication`, {});
  expect(await asked("after@example.com")).toBe(questions.length - 1);
});
