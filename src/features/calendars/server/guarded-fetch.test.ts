import { afterAll, expect, test } from "vitest";
import { localServer } from "~tests/support/calendars/local-server";
import { openCaldav } from "./caldav";
import { guardedFetch } from "./guarded-fetch";

const strays = [];
const other = await localServer((request, response) => response.end(String(strays.push(request.url))));
const server = await localServer(({ url, headers }, response) => {
  const location = { "/moved": "/here", "/away": other.url, "/loop": "/loop" }[url];
  if (location) response.writeHead(307, { location }).end();
  else if (url === "/huge") response.end(Buffer.alloc(11 * 2 ** 20));
  else if (url === "/endless") response.write("…");
  else if (url === "/page/") response.end("<html>Please sign in</html>");
  else if (url === "/empty/") response.writeHead(207, { "content-type": "text/xml" }).end();
  else if (url === "/cut/") response.writeHead(207, { "content-type": "text/xml" }).end("<multistatus><response><hr");
  else response.end(headers.authorization);
});
afterAll(() => [other, server].map(({ stop }) => stop()));

const config = { nylas: undefined, privateHosts: [server.host, other.host], timeoutMs: 2000 };
const get = (path: string) =>
  guardedFetch(server.url, config)(server.url + path, { headers: { authorization: "secret" } });

test("a loopback server that is not listed is never contacted, by address or by name", async () => {
  for (const host of ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"]) {
    for (const url of [`http://${host}:${other.port}`, `https://${host}:${other.port}`]) {
      await expect(guardedFetch(url, { ...config, privateHosts: [server.host] })(url)).rejects.toThrow("private");
    }
  }
  expect(strays).toEqual([]);
});

test("a listed name is looked up and reached", async () => {
  const url = `http://localhost:${server.port}`;
  expect((await guardedFetch(url, { ...config, privateHosts: ["localhost"] })(url)).status).toBe(200);
});

test("a redirect is followed within the origin, and not out of it", async () => {
  expect(await (await get("/moved")).text()).toBe("secret");
  await expect(get("/away")).rejects.toThrow("elsewhere");
  expect(strays).toEqual([]);
});

test.each([
  ["/loop", "unreadable"],
  ["/huge", "oversized"],
  ["/endless", "unreachable"],
])("%s is given up as %s", (path, failure) => expect(get(path)).rejects.toThrow(failure));

test.each(["/page/", "/empty/", "/cut/"])("the answer of %s is not taken for an empty calendar", (path) => {
  const account = { url: server.url, calendarUrl: server.url + path, username: "a", password: "b", addresses: [] };
  const window = { start: new Date(0), end: new Date() };
  return expect(openCaldav(account, config).readBusy(window, "UTC")).rejects.toThrow("unreadable");
});
