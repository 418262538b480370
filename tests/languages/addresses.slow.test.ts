import { afterAll, expect, test } from "vitest";
import { startSchool } from "~tests/support/running-app";
import { Visitor } from "~tests/support/visitor";

const app = await startSchool("demo");
afterAll(() => app.close());

async function answer(path: string, language = "", visitor = new Visitor(app.url)) {
  const { status, headers, text } = await visitor.send("GET", path, undefined, { "accept-language": language });
  return headers.get("location") ?? `${status} ${/<html lang="(.*?)"/.exec(text)[1]}`;
}

test.each([
  ["/about", "es-MX,en;q=0.8", "/es/about"],
  ["/?utm_source=flyer", "es", "/es?utm_source=flyer"],
  ["/about", "de,es;q=0.5,en;q=0.4", "/es/about"],
  ["/about", "es;q=0,en", "200 en"],
  ["/about", "de", "200 en"],
  ["/about", ";;=,*", "200 en"],
  ["/es/about", "en", "200 es"],
  ["/ES/about", "en", "/es/about"],
  ["/es/no/such/page", "", "404 es"],
  ["/es//elsewhere.example/x", "", "404 es"],
])("%s for a browser set to %j is %s, from the cache too", async (path, language, expected) => {
  await answer(path, "en");
  expect([await answer(path, language), await answer(path, language)]).toEqual([expected, expected]);
});

test("the switch outweighs the browser, and leads only to our own pages", async () => {
  const visitor = new Visitor(app.url);
  const choose = async (language, path) =>
    (await visitor.send("POST", "/language", new URLSearchParams({ language, path }))).headers.get("location");
  expect(await choose("en", "/about?x=1")).toBe("/about?x=1");
  expect(await answer("/about", "es", visitor)).toBe("200 en");
  expect(await choose("es", "//elsewhere.example")).toBe("/es");
  expect(await answer("/about", "en", visitor)).toBe("/es/about");
});

test("a page names its other languages, and so does the sitemap", async () => {
  const get = async (path) => (await new Visitor(app.url).send("GET", path)).text;
  const html = await get("/es/about");
  expect(html).toContain(`<link rel="canonical" href="${app.url}/es/about"/>`);
  for (const [language, path] of Object.entries({ en: "/about", es: "/es/about", "x-default": "/about" })) {
    expect(html.toLowerCase()).toContain(`hreflang="${language}" href="${app.url}${path}"`);
    expect(await get("/sitemap.xml")).toContain(`hreflang="${language}" href="${app.url}${path}"`);
  }
  expect(await get("/sitemap.xml")).toContain(`<loc>${app.url}/es/about</loc>`);
});

test("a page loads one language's messages, and only its area's", async () => {
  const visitor = new Visitor(app.url);
  const messagesOf = async (path) => {
    const addresses = new Set((await visitor.send("GET", path)).text.match(/\/assets\/messages\/[\w/-]+\.json/g));
    expect(addresses.size).toBe(1);
    return (await visitor.send("GET", [...addresses][0])).text;
  };
  const [home, exam] = [await messagesOf("/es"), await messagesOf("/es/exam-start")];
  expect(exam).toContain("Empezar la evaluación");
  expect(home).not.toContain("Empezar la evaluación");
  expect(exam).not.toContain("Begin Assessment");
});

test("staff and employers read English, whatever their browser or link says", async () => {
  for (const [who, path] of [
    ["admin", "/today"],
    ["employer", "/offers"],
  ]) {
    const visitor = await new Visitor(app.url).signIn(`${who}@example.com`);
    expect([await answer(path, "es", visitor), await answer(`/es${path}`, "es", visitor)]).toEqual(["200 en", path]);
  }
});

test("a mailed link outlives its language", async () => {
  const admin = await new Visitor(app.url).signIn("admin@example.com");
  await admin.ok("PUT", "settings/languages", { first: "en" });
  expect([await answer("/es/login", "es"), await answer("/about", "es")]).toEqual(["/login", "200 en"]);
});
