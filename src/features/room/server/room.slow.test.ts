import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { WebSocket } from "ws";
import * as Y from "yjs";
import { outline } from "~/platform/rich-text";
import { formOf, sidewaysPhoto } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { acceptInvitation, inquire } from "~tests/support/steps";
import { turnCredentials } from "./ice";

const twilio = { status: 201, requests: [] };
const twilioServer = createServer(async (request, response) => {
  twilio.requests.push([request.url, request.headers.authorization, await text(request)]);
  const servers = [
    { url: "turn:relay.example.com:443", urls: "turn:relay.example.com:443", username: "u", credential: "c" },
  ];
  const body =
    twilio.status === 201 ? { ttl: "10800", ice_servers: servers } : { code: 20003, message: "Authenticate" };
  response.writeHead(twilio.status, { "content-type": "application/json" }).end(JSON.stringify(body));
});
await once(twilioServer.listen(0, "127.0.0.1"), "listening");
afterAll(() => void twilioServer.close());

const school = await openSchool("demo", {
  ...{
    TURN_URLS: "turn:turn.example.com:3478, turns:turn.example.com:443?transport=tcp",
    TURN_SECRET: "example-secret",
  },
  ...{
    TWILIO_ACCOUNT_SID: "AC1",
    TWILIO_AUTH_TOKEN: "token",
    TWILIO_API_URL: `http://127.0.0.1:${twilioServer.address().port}`,
  },
});
const [admin, employer, hr, rival, student] = await Promise.all(
  (["admin", "employer", "hr", "rival", "student"] as const).map(school.as),
);
const { interviewId: id, path, slots } = await inquire(school, employer, "student@example.com");

async function colleague(name: string, role: string) {
  await employer.ok("POST", "team", { first: name, last: "Colleague", email: `${name}@example.com`, role });
  return acceptInvitation(school, `${name}@example.com`);
}

/** The refusal's status, or the open socket with all that it has been sent. */
function enter(visitor, headers = {}) {
  const cookie = [...visitor.cookies].map((pair) => pair.join("=")).join("; ");
  const socket = new WebSocket(`${visitor.baseUrl.replace("http", "ws")}/api/v1/interviews/${id}/room/socket`, {
    headers: { cookie, ...headers },
  });
  const inbox = [];
  socket.on("message", (data) => inbox.push(JSON.parse(String(data))));
  const of = (type: string) => inbox.filter((message) => message.type === type);
  return new Promise((resolve) => {
    const closed = new Promise((done) => socket.once("close", done));
    const seat = { socket, of, closed, send: (message) => socket.send(JSON.stringify(message)) };
    socket.once("unexpected-response", (_, response) => resolve(response.statusCode));
    socket.once("message", () => resolve({ ...seat, peerId: inbox[0].peerId }));
    closed.then(() => resolve(seat));
  });
}

function typing(code: string) {
  const document = new Y.Doc();
  document.getText("code").insert(0, code);
  return { type: "pad", update: Buffer.from(Y.encodeStateAsUpdate(document)).toString("base64") };
}

test("the socket admits the attendees of a booked interview, from our own pages, and nobody else", async () => {
  expect(await enter(student)).toBe(404);
  await school.visitor().ok("POST", path, { start: slots[0] });
  for (const stranger of [school.visitor(), rival, admin, await colleague("unlisted", "employer")])
    expect(await enter(stranger)).toBe(404);
  expect(await enter(student, { origin: "https://elsewhere.example" })).toBe(403);
  expect((await enter(student, { origin: student.baseUrl })).peerId).toBeDefined();
});

test("the room offers nobody a photo that they may not open", async () => {
  await student.ok("PUT", "me/files/photo", formOf({ file: new File([await sidewaysPhoto()], "me.jpg") }));
  const photoFor = async (visitor) => (await visitor.ok("GET", `interviews/${id}/room`)).candidate.photoUrl;
  expect([await photoFor(employer), await photoFor(hr)]).toEqual([expect.stringContaining("/photo"), null]);
});

test("a long description reaches its one recipient whole, under its true sender", async () => {
  const [from, to, bystander] = [await enter(employer), await enter(student), await enter(hr)];
  const signal = { description: { type: "offer", sdp: "v=0 ü\r\n".repeat(4000) } };
  from.send({ type: "signal", to: to.peerId, from: bystander.peerId, signal });
  from.send(typing("after"));
  await expect.poll(() => [to.of("pad").length, bystander.of("pad").length]).toEqual([1, 1]);
  expect([to.of("signal"), bystander.of("signal")]).toEqual([[{ type: "signal", from: from.peerId, signal }], []]);
});

test("guests never take the seats of those who are listed", async () => {
  const guests = [
    await enter(hr),
    await enter(await colleague("second", "hr")),
    await enter(await colleague("third", "hr")),
  ];
  expect(await guests[2].closed).toBe(4002);
  await enter(employer);
  const candidate = await enter(student);
  await expect.poll(() => candidate.of("people").at(-1)?.people.length).toBe(4);
});

test("nonsense and an overfull pad end that connection, and leave the pad as it was", async () => {
  const before = (await employer.ok("GET", `interviews/${id}/room`)).pad;
  for (const [message, code] of [
    [{ type: "dance" }, 1008],
    [{ type: "pad", update: "/////w==" }, 1013],
    [typing("x".repeat(600_000)), 4004],
  ]) {
    const seat = await enter(student);
    seat.send(message);
    expect(await seat.closed).toBe(code);
  }
  expect((await employer.ok("GET", `interviews/${id}/room`)).pad).toEqual(before);
});

test("when the database drops its connections, people are sent to reconnect, and find the chat", async () => {
  const line = { lineId: randomUUID(), text: "Once" };
  for (const _ of [1, 2]) await student.ok("POST", `interviews/${id}/room/chat`, line);
  const seat = await enter(employer);
  await school.sql(
    "select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and query like 'listen %'",
  );
  expect(await seat.closed).toBe(1013);
  const again = await enter(employer);
  expect(again.of("welcome")[0].chat).toMatchObject([{ author: "Amara Okafor", text: "Once" }]);
  await expect.poll(() => again.of("people").length).toBeGreaterThan(0);
});

test("notes are each writer's own, and a stale tab cannot overwrite them", async () => {
  const save = (words: string, revision: number) =>
    employer.send("PUT", `interviews/${id}/notes`, { body: outline(words), revision });
  expect([(await save("First", 0)).body, (await save("First", 0)).body]).toEqual([{ revision: 1 }, { revision: 1 }]);
  expect((await save("From an old tab", 0)).status).toBe(409);
  expect((await employer.send("GET", `interviews/${id}/notes`)).text).toContain("First");
  expect((await hr.ok("GET", `interviews/${id}/notes`)).body.content).toEqual([]);
});

test("relay credentials are coturn's and Twilio's, and a refusal by Twilio stops no call", async () => {
  expect(turnCredentials("example-secret", "alice", 1_800_000_000).credential).toBe("vQYwnVsEKJ096rvuZRQvyu7fhLg=");
  const servers = async () => (await student.ok("POST", `interviews/${id}/room/ice`)).iceServers;
  const [own, rented] = await servers();
  expect(own.urls).toHaveLength(2);
  expect((Number.parseInt(own.username, 10) - Date.now() / 1000) / 3600).toBeCloseTo(3, 1);
  expect(rented).toEqual({ urls: ["turn:relay.example.com:443"], username: "u", credential: "c" });
  expect(twilio.requests).toEqual([
    ["/2010-04-01/Accounts/AC1/Tokens.json", `Basic ${btoa("AC1:token")}`, "Ttl=10800"],
  ]);
  twilio.status = 401;
  expect(await servers()).toHaveLength(1);
  expect((await admin.ok("GET", "reports/overview")).callsHaveRelay).toBe(true);
});

test("being in the room counts as activity, and a cancellation empties it", async () => {
  const seat = await enter(employer);
  await school.sql(
    "update sessions set last_active_at = now() - interval '50 minutes' from users u where u.id = user_id and u.email = 'employer@example.com'",
  );
  await expect
    .poll(() => school.sql("select from sessions where last_active_at < now() - interval '30 minutes'"))
    .toEqual([]);
  await admin.ok("POST", `interviews/${id}/cancellation`);
  expect(await seat.closed).toBe(4003);
});
