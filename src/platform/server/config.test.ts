import { expect, test } from "vitest";
import { readConfig } from "./config";

test("defaults, with empty values taken as unset", () => {
  expect(readConfig({ PORT: "", SMTP_URL: "" })).toMatchObject({
    publicUrl: "http://127.0.0.1:3000",
    trustedProxies: 0,
    rateLimits: true,
  });
  expect(readConfig({ HOST: "0.0.0.0", PORT: "80" }).publicUrl).toBe("http://127.0.0.1");
  expect(readConfig({ HOST: "::1" }).publicUrl).toBe("http://[::1]:3000");
  expect(readConfig({ PUBLIC_URL: "https://School.example.com/" }).publicUrl).toBe("https://school.example.com");
});

test("Moodle needs both its address, which may have a path, and its token", () => {
  const MOODLE_URL = "https://example.com/moodle/";
  expect(readConfig({}).moodle).toBeUndefined();
  expect(readConfig({ MOODLE_URL, MOODLE_TOKEN: "abc" }).moodle.url).toBe("https://example.com/moodle");
  expect(() => readConfig({ MOODLE_URL })).toThrow(/^MOODLE_TOKEN must be set/);
  expect(() => readConfig({ MOODLE_TOKEN: "abc" })).toThrow(/^MOODLE_URL must be set/);
});

test.each([
  ["PORT", "eighty"],
  ["PORT", "70000"],
  ["HOST", "not a host"],
  ["PUBLIC_URL", "school.example.com"],
  ["PUBLIC_URL", "https://example.com/school"],
  ["DATABASE_URL", "mysql://user:hunter2@db/x"],
  ["SECRET", "hunter2"],
  ["SMTP_URL", "http://user:hunter2@mail"],
  ["MAIL_FROM", "the office"],
  ["MOODLE_URL", "https://learn.example.com/webservice/rest/server.php?wstoken=hunter2"],
  ["MOODLE_TOKEN", "hunter2 "],
  ["MOODLE_TIMEOUT", "soon"],
  ["NYLAS_API_KEY", "hunter2 "],
  ["NYLAS_API_URL", "https://api.us.nylas.com/v3"],
  ["CALDAV_PRIVATE_HOSTS", "https://me:hunter2@calendar.internal"],
  ["CALENDAR_TIMEOUT", "0"],
  ["TRUST_PROXY", "maybe"],
  ["RATE_LIMITS", "false"],
  ["PROCESSES", "none"],
  ["PROCESSES", "17"],
])("%s=%s is refused by name, without repeating a password", (name, value) => {
  expect(() => readConfig({ [name]: value })).toThrow(new RegExp(`^${name} must (?!.*hunter2)`));
});
