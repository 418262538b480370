import { expect, test } from "vitest";
import { mentionedIn } from "./mentions";

const STAFF = ["Ann Lee", "Ann Park", "José Díaz", "Jo Chen"].map((name) => ({
  id: name,
  name,
  first: name.split(" ")[0],
}));

test.each([
  ["@Ann Lee, please call", ["Ann Lee"]],
  ["ask @ann park and @Jo.", ["Ann Park", "Jo Chen"]],
  ["@Jose\u0301 knows", ["José Díaz"]],
  ["@Jo @Jo Chen", ["Jo Chen"]],
  ["@Ann could be either", []],
  ["@Ann Leeds is nobody", []],
  ["@Jo Smith at Acme", []],
  ["@Jo I called", ["Jo Chen"]],
  ["write to mum@jo.example", []],
])("%s", (text, names) => {
  expect(mentionedIn(text, STAFF).map(({ name }) => name)).toEqual(names);
});
