import { setTimeout as sleep } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { CYBER_ASSESSMENT } from "./cyber";
import { FULL_STACK_ASSESSMENT } from "./full-stack";

const fullStack = FULL_STACK_ASSESSMENT.pages.flat();

test("the stored right options follow the two keys", () => {
  expect(fullStack.map(({ key }) => key).join("")).toBe("234432224111121213144144");
  expect(
    CYBER_ASSESSMENT.pages
      .flat()
      .map(({ key }) => key)
      .join(""),
  ).toBe("33124234114414");
});

test.each(fullStack.filter(({ snippet }) => snippet?.includes("console.log")))(
  "running $snippet prints its key",
  async ({ snippet, options, key }) => {
    const printed = [];
    runInNewContext(snippet, { setTimeout, console: { log: (...values) => printed.push(...values) } });
    await sleep(5);
    expect(printed.join(" ")).toBe(options[key - 1]);
  },
);

test("only the keyed option of the JSON question parses", () => {
  const { options, key } = fullStack.find(({ prompt }) => prompt.includes("valid JSON"));
  for (const [index, option] of options.entries()) {
    if (index + 1 === key) expect(JSON.parse(option)).toEqual({ name: "Ada" });
    else expect(() => JSON.parse(option)).toThrow();
  }
});
