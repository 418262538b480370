import { expect, test } from "vitest";
import { inquiryRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { makeAvailable } from "~tests/support/steps";

const PUBLIC_URL = "http://school.example";
const RELAY = { TURN_URLS: "turn:127.0.0.1:9", TURN_SECRET: "a secret for the relay" };
const [local, exposed, relayed] = [
  await openSchool("demo"),
  await openSchool("demo", { PUBLIC_URL }),
  await openSchool("demo", { PUBLIC_URL, ...RELAY }),
];

test("a meeting link is asked for on a public address without a relay, and nowhere else", async () => {
  const advised = async (school) => (await (await school.as("employer")).ok("GET", "inquiry-options")).linkAdvised;
  expect(await Promise.all([local, exposed, relayed].map(advised))).toEqual([false, true, false]);
});

test("whoever chose to meet at a link has to give one", async () => {
  const id = await makeAvailable(exposed, await exposed.as("admin"), "called@example.com");
  const employer = await exposed.as("employer");
  const ask = (changes) => employer.send("POST", "inquiries", inquiryRequest(id, changes));
  expect((await ask({ place: "link" })).body.fields.meetingUrl).toContain("or choose the interview room");
  expect((await ask({ place: "room" })).status).toBe(200);
});
