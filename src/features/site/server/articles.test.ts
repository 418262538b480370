import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { outline } from "~/platform/rich-text";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo");
const admin = await school.as("admin");
const visitor = school.visitor();

const save = (id: string, changes = {}) =>
  admin.send("PUT", `site/articles/${id}`, {
    title: "Zoë's first week",
    body: outline("Hello."),
    state: "published",
    ...changes,
  });
const read = (id: string) => visitor.send("GET", `articles/${id}`);

test("a draft is hidden; publishing dates it and gives it an address that outlives a new title", async () => {
  const id = randomUUID();
  await save(id, { state: "draft", title: "Working title" });
  expect((await read(id)).status).toBe(404);
  await save(id, { tags: ["C++", "c++"] });
  await save(id, { title: "Renamed", tags: ["C++", "c++"] });
  expect((await save(id, { date: "2199-01-01" })).body.fields).toHaveProperty("date");
  expect((await read("Zoes-First-Week")).body).toMatchObject({
    id,
    title: "Renamed",
    snippet: "Hello.",
    tags: ["C++"],
    date: expect.stringMatching(/^\d{4}-/),
  });
  expect((await visitor.ok("GET", "articles?pageSize=1")).items[0].id).toBe(id);
  expect((await visitor.ok("GET", "articles?tag=c%2B%2B")).total).toBe(1);

  const namesake = randomUUID();
  await save(namesake);
  expect((await read(namesake)).body.slug).toBe("zoes-first-week-2");
  await save(id, { state: "draft" });
  expect((await read("zoes-first-week")).status).toBe(404);
  expect(
    (await visitor.send("GET", "/sitemap.xml")).text.match(/(?<=\d\/articles\/)zoes-first-week[^<"]*(?=<\/loc)/g),
  ).toEqual(["zoes-first-week-2"]);
});

test("read time counts the words at 200 a minute, and the opening is cut between words", async () => {
  const id = randomUUID();
  await save(id, { body: outline("# Heading", "several ".repeat(399), ["last"]) });
  expect((await read(id)).body).toMatchObject({ readMinutes: 3, snippet: `${"several ".repeat(25).trim()}…` });
});

test("a save over somebody else's is refused, and a repeat of one's own is not", async () => {
  const id = randomUUID();
  const statuses = [];
  for (const title of ["Mine", "Mine", "Theirs"]) statuses.push((await save(id, { title, revision: 0 })).status);
  expect(statuses).toEqual([200, 200, 409]);
  expect((await read(id)).body).toMatchObject({ title: "Mine", revision: 1 });
});

const linked = (href: string) => ({
  type: "paragraph",
  content: [{ type: "text", text: "x", marks: [{ type: "link", attrs: { href } }] }],
});
const nested = (depth: number) => ({
  type: "blockquote",
  content: [depth ? nested(depth - 1) : { type: "text", text: "x" }],
});

test.each([
  ["a script link", linked("javascript:alert(1)")],
  ["a link that only looks local", linked("//example.com")],
  ["another site's image", { type: "image", attrs: { src: "https://example.com/a.png" } }],
  ["an unknown element", { type: "iframe" }],
  ["a NUL", { type: "text", text: "\0" }],
  ["endless nesting", nested(500)],
])("%s is refused", async (_, node) => {
  expect((await save(randomUUID(), { state: "draft", body: { type: "doc", content: [node] } })).status).toBe(400);
});

test("an empty article can be a draft, but cannot be published", async () => {
  const body = outline();
  expect([
    (await save(randomUUID(), { body, state: "draft" })).status,
    (await save(randomUUID(), { body })).status,
  ]).toEqual([200, 400]);
});
