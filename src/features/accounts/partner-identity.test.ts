import { expect, test } from "vitest";
import { canonicalLinkedIn, isFreeMail } from "./partner-identity";

test("free mail is known by its own domain in any country, not by a substring", () => {
  const free = ["gmail.com", "yahoo.co.uk", "outlook.de", "icloud.com", "aol.com", "hotmail.com.br", "mail.yahoo.com"];
  const work = ["outlookpartners.com", "gmail.example.academy", "birch.technology", "myaol.org", "cs.harbor.ac.uk"];
  expect([...free, ...work].filter((domain) => isFreeMail(`gmail@${domain}`))).toEqual(free);
});

test.each([
  "https://uk.linkedin.com/in/made-up-ilse-42/",
  "https://linkedin.com/in/made-up-ilse-42?utm_source=share",
  "www.LinkedIn.com/in/Made-Up-Ilse-42#about",
  "http://linkedin.com/in/made-up-ilse-42/details/skills",
])("%s is one profile", (link) => {
  expect(canonicalLinkedIn(link)).toBe("https://www.linkedin.com/in/made-up-ilse-42");
});

test.each([
  "https://www.linkedin.com/company/made-up",
  "https://www.linkedin.com/in/",
  "https://linkedin.com.example.com/in/ilse",
  "https://notlinkedin.com/in/ilse",
  "https://linkedin.com@example.com/in/ilse",
  "javascript://linkedin.com/in/ilse",
  "ilse",
])("%s is no profile", (link) => {
  expect(canonicalLinkedIn(link)).toBeUndefined();
});
