import { expect, test } from "vitest";
import { judge, sameOutput } from "./marking";

test("line ends and trailing spaces do not matter, but line breaks and leading spaces do", () => {
  const printed = ["3 2 1 \r\n", "3 2 1", "3 2 1\n\n", "3\n2\n1\n", " 3 2 1\n", "3  2 1\n"];
  expect(printed.map((output) => sameOutput("3 2 1\n", output))).toEqual([true, true, true, false, false, false]);
});

test("the right output does not pass a program that was stopped, and a flood shows its start with a notice", () => {
  const stdout = `1\n${" ".repeat(70_000)}`;
  const { verdict, output } = judge({ input: "", output: "1\n" }, { outcome: "output_limit", stdout, stderr: "" });
  expect([verdict, output.slice(0, 2), output.length < 3000]).toEqual(["output_limit", "1\n", true]);
  expect(output).toContain("cut off");
});
