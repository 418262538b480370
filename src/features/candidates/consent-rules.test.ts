import { expect, test } from "vitest";
import { consentOf, consentRefusal } from "./consent-rules";

const ROWS = {
  yes: { granted: true, via: "account", reason: null },
  no: { granted: false, via: "link", reason: null },
  on: { granted: true, via: "admin", reason: null },
  off: { granted: false, via: "admin", reason: null },
  transfer: { granted: false, via: "admin", reason: "university_changed" },
};

test.each([
  ["", false, true],
  ["on", true, true],
  ["yes off", false, true],
  ["yes off on", true, true],
  ["no on", false, false],
  ["no off on", false, false],
  ["no yes", true, true],
  ["yes transfer on", false, false],
  ["yes transfer yes", true, true],
])("after [%s] consent is %s, and that the school may record a yes is %s", (story, granted, allowed) => {
  const consent = consentOf(story.split(" ").flatMap((word) => ROWS[word] ?? []));
  expect([consent.granted, consentRefusal(consent, "university") === undefined]).toEqual([granted, allowed]);
});
