import { expect, test } from "vitest";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo");
const admin = await school.as("admin");
const visitor = school.visitor();

const shown = (path: string) => visitor.send("GET", `site/page?path=${path}`);
const pageAt = async (path: string) => (await admin.ok("GET", "site/pages")).items.find((page) => page.path === path);

test("a page is a draft until it is published, and hidden sections stay out of it", async () => {
  const { id } = await admin.ok("POST", "site/pages", { title: "Donate", path: "donate" });
  const sections = [
    { type: "hero", title: "Give to {school}", lead: "We answer in {days}." },
    { type: "text", title: "Not yet", hidden: true },
  ];
  await admin.ok("PUT", `site/pages/${id}`, { title: "Donate", sections });
  expect((await shown("/donate")).status).toBe(404);
  expect((await admin.ok("GET", `site/pages/${id}/preview`)).sections).toHaveLength(1);

  await admin.ok("PUT", `site/pages/${id}`, { title: "Donate", sections, publish: true });
  await admin.ok("PUT", "settings/admissions", { retryWaitDays: 30, answerDays: { from: 2, to: 3 } });
  await admin.ok("PUT", `site/pages/${id}`, { title: "Later", sections: [] });
  expect((await shown("/Donate")).body).toMatchObject({
    title: "Donate",
    sections: [{ title: "Give to Foothold", lead: expect.stringMatching(/2.+3 business days/) }],
  });
  await admin.ok("DELETE", `site/pages/${id}/draft`);
  expect(await pageAt("/donate")).toMatchObject({ state: "published", title: "Donate" });
});

test("a stale tab cannot publish a draft that it has not seen, nor the menu link to one", async () => {
  const { id } = await admin.ok("POST", "site/pages", { title: "News", path: "news" });
  const { title, sections } = await admin.ok("GET", `site/pages/${id}`);
  await admin.ok("PUT", `site/pages/${id}`, { title, sections: [{ type: "text", title: "Unfinished" }] });
  const stale = { title: "Our news", sections, was: { title, sections }, publish: true };
  expect((await admin.send("PUT", `site/pages/${id}`, stale)).status).toBe(409);
  const navigation = { menu: [{ label: "News", to: "/news" }], footer: [] };
  expect((await admin.send("PUT", "site/navigation", { navigation })).text).toContain("Publish /news");
});

test.each(["/admin", "/API", "/login", "/About", "/apply"])("a page cannot take %s", async (path) => {
  expect((await admin.send("POST", "site/pages", { title: "Mine", path })).status).toBe(409);
});

test.each(["javascript:alert(1)", "//elsewhere.example", "/\\elsewhere.example"])(
  "a link cannot lead to %s",
  async (to) => {
    const navigation = { menu: [{ label: "Go", to }], footer: [] };
    expect((await admin.send("PUT", "site/navigation", { navigation })).status).toBe(400);
  },
);

test("a deleted page takes its links along, and the home page stays", async () => {
  await admin.ok("DELETE", `site/pages/${(await pageAt("/corporate")).id}`);
  expect((await shown("/corporate")).status).toBe(404);
  expect((await visitor.send("GET", "school")).text + (await shown("/")).text).not.toMatch(/"\/corporate/i);
  expect((await admin.send("DELETE", `site/pages/${(await pageAt("/")).id}`)).status).toBe(409);
});

test("a text has a version per language, until it is reworded", async () => {
  const version = { source: "Ask us anything", text: "Pregúntanos" };
  await admin.ok("PUT", "texts/es", version);
  const { items } = await admin.ok("GET", "texts/es");
  expect(items.map(({ source, text }) => ({ source, text }))).toEqual(
    expect.arrayContaining([version, { source: "Riverside", text: null }, { source: "Cybersecurity", text: null }]),
  );
  expect((await admin.send("PUT", "texts/es", { ...version, source: "Never written" })).status).toBe(400);
});
