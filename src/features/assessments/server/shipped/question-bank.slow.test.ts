import { setTimeout as sleep } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { judge, summarize } from "~/features/assessments/marking";
import { SOLUTIONS } from "~/main/demo/solutions";
import { createSandbox } from "~/platform/server/sandbox/sandbox";
import { shippedQuestions } from "~tests/support/answer-key";
import { LARGEST_SUM_TASK } from "./cyber-tasks";
import { SHIPPED_ASSESSMENTS } from "./published";

const sandbox = createSandbox(undefined);
const all = SHIPPED_ASSESSMENTS.flatMap(({ pages }) => pages.flat());
const fullStack = shippedQuestions("/bc-exam");
const offLinux = process.platform !== "linux";

test("keys, pass marks and pages are the specified ones", () => {
  const layouts = SHIPPED_ASSESSMENTS.map(({ path, passMark, pages }) => [
    path,
    passMark,
    pages.map((page) => page.map(({ key }) => key ?? "c").join("")).join(" "),
  ]);
  expect(layouts).toEqual([
    ["/bc-exam", 19, "234432 224111 121213 144144"],
    ["/exam-pt1", 11, "24131142 cc 12322114 cc"],
    ["/cyber-pt1", 11, "3312423 cc 4114414 cc"],
  ]);
});

test.each(all.filter(({ snippet }) => snippet?.includes("console.log")))(
  "running $snippet prints its key",
  async ({ snippet, options, key }) => {
    const printed = [];
    runInNewContext(snippet, { setTimeout, console: { log: (...values) => printed.push(...values) } });
    await sleep(5);
    expect(printed.join(" ")).toBe(options[key - 1]);
  },
);

test.skipIf(offLinux)("running each Java snippet prints its key", async () => {
  const questions = all.filter(({ snippet }) => snippet?.includes("System.out"));
  const blocks = questions.map(({ snippet }) => `{ ${snippet}\n System.out.print("|"); }`).join("\n");
  const code = `import java.util.*; class Main { public static void main(String[] args) { ${blocks} } }`;
  const [{ stdout }] = await sandbox.run({ language: "java", code }, [""], "waiting");
  expect(stdout.replaceAll("\n", "").split("|").slice(0, -1)).toEqual(
    questions.map(({ options, key }) => options[key - 1]),
  );
  expect(questions).toHaveLength(8);
});

async function verdictOf({ examples, hiddenTests }, program) {
  const tests = [...examples, ...hiddenTests];
  const executions = await sandbox.run(
    program,
    tests.map(({ input }) => input),
    "background",
  );
  return summarize(tests.map((each, index) => judge(each, executions[index]))).verdict;
}

/** Prints each example's output from memory, which only the hidden tests can catch. */
function parrot({ examples }, language: string) {
  const known = JSON.stringify(Object.fromEntries(examples.map(({ input, output }) => [input.trim(), output])));
  const cases = examples.map(
    ({ input, output }) =>
      `if (text.equals(${JSON.stringify(input.trim())})) System.out.print(${JSON.stringify(output)});`,
  );
  const programs = {
    javascript: `console.log(${known}[require("fs").readFileSync(0).trim()])`,
    python: `import sys\nprint(${known}.get(sys.stdin.read().strip()))`,
    java: `class Main { public static void main(String[] a) throws Exception { String text = new String(System.in.readAllBytes()).trim(); ${cases.join(" ")} } }`,
  };
  return { language, code: programs[language] };
}

test.skipIf(offLinux).each(all.filter(({ hiddenTests }) => hiddenTests?.length))(
  "a right solution passes, and one that knows only the examples fails: $prompt",
  async (task) => {
    const right = SOLUTIONS.get(task.prompt);
    const wrong = parrot(task, right.language);
    const verdicts = [verdictOf(task, right), verdictOf({ ...task, hiddenTests: [] }, wrong), verdictOf(task, wrong)];
    expect(await Promise.all(verdicts)).toEqual(["passed", "passed", "failed"]);
  },
);

test("the largest sum can be found the slow way within the time limit", async () => {
  const loops =
    "let best = -Infinity; for (let i = 0; i < numbers.length; i++) { let sum = 0; for (let j = i; j < numbers.length; j++) { sum += numbers[j]; if (sum > best) best = sum; } } console.log(best);";
  expect(
    await verdictOf(LARGEST_SUM_TASK, {
      language: "javascript",
      code: `${LARGEST_SUM_TASK.starters.javascript}${loops}`,
    }),
  ).toBe("passed");
});

test("only the keyed option of the JSON question parses", () => {
  const { options, key } = fullStack.find(({ prompt }) => prompt.includes("valid JSON"));
  for (const [index, option] of options.entries()) {
    if (index + 1 === key) expect(JSON.parse(option)).toEqual({ name: "Ada" });
    else expect(() => JSON.parse(option)).toThrow();
  }
});
