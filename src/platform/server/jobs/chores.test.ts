import { expect, test } from "vitest";
import { createLogger } from "~/platform/server/logger";
import { runChores } from "./chores";

test("a failing chore fails the job, and the later ones still run", async () => {
  const ran: string[] = [];
  const chores = ["first", "second"].map((name) => async () => {
    ran.push(name);
    throw new Error(name);
  });
  await expect(runChores({ services: { log: createLogger("silent") } }, chores)).rejects.toThrow("first");
  expect(ran).toEqual(["first", "second"]);
});
