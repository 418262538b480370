import { once } from "node:events";
import { createServer } from "node:http";
import { gunzipSync } from "node:zlib";
import { getTableName } from "drizzle-orm";
import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { SITE_LISTINGS } from "~/pages/site-listings";
import { openSchool } from "~tests/support/school";
import { Visitor } from "~tests/support/visitor";
import { builtSite } from "./built-site";
import { PUBLIC_TABLES } from "./page-cache";
import { templateOf } from "./page-template";

const school = await openSchool("demo");
const server = createServer(await builtSite(school.services));
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => server.close().closeAllConnections());
const visitor = () => new Visitor(`http://127.0.0.1:${server.address().port}`);

async function open(path: string, who = visitor(), headers = {}) {
  const spy = vi.spyOn(school.services.pools.requests, "query");
  const reply = await who.send("GET", path, undefined, headers);
  const queries = spy.mock.calls.map(([query]) => query.text);
  spy.mockRestore();
  const [, nonce] = /'nonce-([^']+)'/.exec(reply.headers.get("content-security-policy"));
  return { ...reply, queries, nonce };
}

test.each(Object.keys(SITE_LISTINGS))("%s is kept whole, and reads only tables that are watched", async (path) => {
  const [first, second] = [await open(path), await open(path)];
  const tables = first.queries
    .slice(1)
    .flatMap((text) => [...text.matchAll(/(?:from|join) "(\w+)"/g)].map(([, name]) => name));
  expect(tables).toContain("settings");
  expect(PUBLIC_TABLES.map(getTableName)).toEqual(expect.arrayContaining([...new Set(tables)]));
  expect(second.queries).toHaveLength(1);
  expect(second.nonce).not.toBe(first.nonce);
  expect(second.text).toBe(first.text.replaceAll(first.nonce, second.nonce));
});

test("it is compressed only for those who ask", async () => {
  await open("/");
  const replies = [];
  for (const asked of ["br, gzip", "identity", "gzip;q=0"])
    replies.push(await open("/", visitor(), { "accept-encoding": asked }));
  expect(replies.map(({ headers }) => headers.get("content-encoding"))).toEqual(["gzip", null, null]);
  expect(new Set(replies.map(({ text, nonce }) => text.replaceAll(nonce, ""))).size).toBe(1);
});

test("a change, an addition and a deletion show on the very next request, whoever made them", async () => {
  await open("/terms");
  const saying = (text: string) => ({
    type: "doc",
    content: [{ type: "paragraph", content: [{ type: "text", text }] }],
  });
  await school.sql("insert into legal_texts (kind, body) values ('terms', $1)", saying("Be kind."));
  expect((await open("/terms")).text).toContain("Be kind.");
  await school.sql("update legal_texts set body = $1", saying("Be brave."));
  expect((await open("/terms")).text).toContain("Be brave.");
  await school.sql("delete from legal_texts");
  expect((await open("/terms")).text).not.toContain("Be brave.");
});

test("nothing of somebody signed in, or of an address's query, is kept or served from the copy", async () => {
  await school.sql("update settings set value = value");
  const student = await visitor().signIn("student@example.com");
  for (const _ of [1, 2]) {
    expect((await open("/exam-start", student)).text).toContain("student@example.com");
    expect((await open("/exam-start")).text).not.toContain("student@example.com");
  }
  await open("/application");
  expect((await open("/application?first=Zed")).queries.length).toBeGreaterThan(1);
});

test("an advertisement's parameters and another site's cookie get the copy, and leave nothing in it", async () => {
  await school.sql("update settings set value = value");
  const first = await open("/future-cohorts?utm_source=flyer&gclid=1");
  expect(first.text).not.toContain("flyer");
  for (const [path, headers] of [
    ["/future-cohorts?utm_medium=bus", {}],
    ["/future-cohorts", { cookie: "_ga=GA1.2" }],
  ]) {
    const { queries, text, nonce } = await open(path, visitor(), headers);
    expect([queries.length, text]).toEqual([1, first.text.replaceAll(first.nonce, nonce)]);
  }
  expect((await open("/future-cohorts?utm_source=flyer&first=Zed")).text).toContain('value="Zed"');
});

test("a template gives a valid gzip file for any page and any number of nonces", () => {
  const stretches = fc.array(fc.string({ unit: "grapheme", size: "+1" }), { minLength: 1 });
  const property = fc.property(stretches, (parts) => {
    const template = templateOf(parts.join("<first nonce>"), "<first nonce>");
    expect(gunzipSync(template.gzipped("an/other+one==")).toString()).toBe(parts.join("an/other+one=="));
  });
  fc.assert(property, { seed: 9 });
});
