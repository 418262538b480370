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
  ["TRUST_PROXY", "maybe"],
  ["RATE_LIMITS", "false"],
])("%s=%s is refused by name, without repeating a password", (name, value) => {
  expect(() => readConfig({ [name]: value })).toThrow(new RegExp(`^${name} must (?!.*hunter2)`));
});
