import { expect, test } from "vitest";
import { seal, unseal } from "./sealing";

const SECRET = "an installation secret";
const STORED_BY_FORMAT_1 =
  "15414a7f5e6bec2a62081b7a04b50938db54c477dc4f654a221052a5014e6d69297529defec2c6365357e5218947bc02ab1ec9";

test("what the first release sealed still opens, and only with its secret", () => {
  expect(unseal(SECRET, STORED_BY_FORMAT_1)).toBe("JBSWY3DP é");
  expect(unseal(SECRET, seal(SECRET, "é"))).toBe("é");
  expect(() => unseal("another", STORED_BY_FORMAT_1)).toThrow();
});
