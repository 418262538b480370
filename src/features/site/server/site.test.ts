import { randomUUID } from "node:crypto";
import sharp from "sharp";
import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { outline, plainText } from "~/platform/rich-text";
import { scopeOf } from "~/platform/server/context";
import { formOf, imageForm } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { sweepImages } from "./images";

const school = await openSchool("demo");
const empty = await openSchool("empty");
const admin = await school.as("admin");
const visitor = school.visitor();

const upload = async (use: string) => (await admin.ok("POST", "site/images", await imageForm(use))).id;
const saveSettings = (changes = {}) =>
  admin.send("PUT", "school", { schoolName: "Summit", timeZone: "UTC", brandColor: "#0b5d5b", ...changes });

test("a new school shows no endorsement, article or contact detail", async () => {
  const stranger = empty.visitor();
  expect(await stranger.ok("GET", "site/endorsements")).toEqual({ testimonials: [], employers: [] });
  expect((await stranger.ok("GET", "articles")).total).toBe(0);
  const { contact, social } = await stranger.ok("GET", "school");
  expect([contact, social]).toEqual([{}, {}]);
});

test("the name and colour reach the site, its mail and its link previews", async () => {
  const preview = async () => (await visitor.send("GET", "site/share-image")).bytes;
  const before = await preview();
  await saveSettings({ brandColor: "#5B2A86", logoImageId: await upload("logo"), social: { x: "example.com/summit" } });
  const { name, palette, social } = await visitor.ok("GET", "school");
  expect([name, social]).toEqual(["Summit", { x: "https://example.com/summit" }]);
  await visitor.ok("POST", "password-resets", { email: "hr@example.com" });
  expect((await school.mailTo("hr@example.com"))[0].html).toContain(`background:${palette[7]}`);
  expect((await preview()).equals(before)).toBe(false);
  expect(await sharp(await preview()).metadata()).toMatchObject({ width: 1200, height: 630 });
});

test("a script as a link, CSS as a colour and a private file as a logo are refused", async () => {
  const { body } = await saveSettings({ brandColor: "red;}body{", social: { x: "javascript:alert(1)" } });
  expect(Object.keys(body.fields)).toEqual(["brandColor", "social.x"]);
  const { photo_file_id: photo } = await school.recordOf("student@example.com");
  expect((await saveSettings({ logoImageId: photo })).status).toBe(400);
  expect((await visitor.send("GET", `site/images/${photo}`)).status).toBe(404);
});

test("an image is checked by content, and is cached for good", async () => {
  const svg = new File(['<svg xmlns="http://www.w3.org/2000/svg"/>'], "logo.png");
  expect((await admin.send("POST", "site/images", formOf({ use: "logo", file: svg }))).body.fields.file).toContain(
    "valid format",
  );
  expect((await visitor.send("GET", `site/images/${await upload("figure")}`)).headers.get("cache-control")).toContain(
    "immutable",
  );
});

test("an image that nothing uses is swept after a week, and the others stay", async () => {
  const ids = await Promise.all(["figure", "figure", "cover", "logo", "logo"].map(upload));
  const [, figure, coverImageId, logoImageId, imageId] = ids;
  const body = { type: "doc", content: [{ type: "image", attrs: { src: `/api/v1/site/images/${figure}` } }] };
  await admin.ok("PUT", `site/articles/${randomUUID()}`, { title: "Pictured", state: "draft", body, coverImageId });
  await admin.ok("PUT", `site/employer-logos/${randomUUID()}`, { name: "Marsh", imageId });
  await saveSettings({ logoImageId });
  const statusesAfter = async (days: number) => {
    await later(days * DAY_MS, () => sweepImages(scopeOf(school.services)));
    return Promise.all(ids.map(async (id) => (await visitor.send("GET", `site/images/${id}`)).status));
  };
  expect(await statusesAfter(6)).toEqual([200, 200, 200, 200, 200]);
  expect(await statusesAfter(8)).toEqual([404, 200, 200, 200, 200]);
});

test("the terms are a template that names the school, until the school has its own", async () => {
  await saveSettings();
  const terms = async () => {
    const { body, updatedAt } = await visitor.ok("GET", "site/legal/terms");
    return [plainText(body), updatedAt === null];
  };
  expect(await terms()).toEqual([expect.stringMatching(/Summit.*over 18.*100 USD.*30 days/), true]);
  await admin.ok("PUT", "site/legal/terms", { body: outline("Be kind.") });
  expect(await terms()).toEqual([expect.stringContaining("Be kind."), false]);
  await admin.ok("DELETE", "site/legal/terms");
  expect((await terms())[1]).toBe(true);
});

test("visits at once are all counted, without a cookie, on the school's own day", async () => {
  await saveSettings({ timeZone: "Pacific/Kiritimati" });
  await school.sql("delete from visit_counts");
  const count = (event: string) => visitor.send("POST", "visits", { event });
  const replies = await Promise.all(
    [...Array(20).fill("visited_about_us"), "landing_page_visited", "submit_application_clicked"].map(count),
  );
  expect(replies.flatMap(({ headers }) => headers.getSetCookie())).toEqual([]);
  expect((await count("anything")).status).toBe(400);
  const { days, events } = await admin.ok("GET", "visits?days=3");
  expect(days.map((day) => day.count)).toEqual([0, 0, 21]);
  expect(days[2].day).toBe(new Date().toLocaleDateString("sv", { timeZone: "Pacific/Kiritimati" }));
  expect(events).toContainEqual({ event: "visited_about_us", count: 20 });
});
