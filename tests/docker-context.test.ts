import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BUILD_INPUTS } from "../scripts/checkout.js";

test("Docker is sent everything that the build reads", () => {
  const allowed = readFileSync(".dockerignore", "utf8").split("\n");
  expect(BUILD_INPUTS.filter((path) => !allowed.includes(`!${path}`))).toEqual([]);
});
