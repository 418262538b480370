import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { readConfig } from "~/platform/server/config";
import { calendarText, hourAt } from "~tests/support/calendars/events";
import { localServer } from "~tests/support/calendars/local-server";
import { openCaldav } from "./caldav";

// Stands in for a Nextcloud from before mid-2026, which refuses a clash of UIDs with a bare 400.
const HELD = "already-there";
const { url, stop } = await localServer(async (request, response) => {
  const asked = await text(request);
  if (request.method !== "REPORT") return void response.writeHead(request.method === "PUT" ? 400 : 404).end();
  const found = `<response><href>/work/mailed.ics</href><propstat><prop><C:calendar-data>${calendarText([hourAt(0)], HELD)}</C:calendar-data></prop><status>HTTP/1.1 200 OK</status></propstat></response>`;
  response
    .writeHead(207, { "content-type": "application/xml" })
    .end(
      `<multistatus xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav">${asked.includes("already") ? found : ""}</multistatus>`,
    );
});
afterAll(stop);

const { calendars } = readConfig({ CALDAV_PRIVATE_HOSTS: new URL(url).host });
const calendar = openCaldav(
  { url, calendarUrl: `${url}/work/`, username: "me", password: "secret", addresses: [] },
  calendars,
);
const write = (uid: string) => calendar.write({ uid }, { id: uid, start: new Date(0), end: new Date(1000) });

test("a bare 400 is a clash where the calendar holds that UID", async () => {
  expect(await write(HELD)).toBeNull();
});

test.each(["another", "already"])("and is a failure where it does not hold %s", async (uid) => {
  await expect(write(uid)).rejects.toThrow("unreadable");
});
