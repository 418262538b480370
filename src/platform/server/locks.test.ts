import { expect, test } from "vitest";
import { noteCreated, noteLocked } from "./locks";

const newScope = () => ({ transaction: {} });

test("a lock out of turn fails, unless the transaction has that row already", () => {
  const scope = newScope();
  noteLocked(scope, "person", [{ id: "ada" }]);
  noteLocked(scope, "cohort", [{ id: "spring" }]);
  noteCreated(scope, "person", ["new"]);
  expect(() => noteLocked(scope, "person", [{ id: "ada" }, { id: "new" }])).not.toThrow();
  expect(() => noteLocked(scope, "person", [{ id: "ben" }])).toThrow("person came after cohort");
  expect(() => noteLocked(scope, "account", [{ id: "ada" }])).toThrow("account came after cohort");
  expect(() => noteLocked(newScope(), "person", [{ id: "ben" }])).not.toThrow();
});
