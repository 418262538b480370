import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { CAREERS } from "~/main/example/career-pages";
import { CORPORATE, UNIVERSITY } from "~/main/example/partner-pages";
import { ABOUT, VETERANS } from "~/main/example/school-pages";
import { PAGES } from "~/pages/route-table";
import { SITE_LISTINGS } from "~/pages/site-listings";
import { expectAccessible, lendPagesOf, open, shareCookies, test } from "~tests/support/browser";
import { opensFor, preparePages } from "~tests/support/page-addresses";
import {
  cutOffTexts,
  offerPseudoLanguage,
  PSEUDO,
  textsOn,
  writePseudoCatalogue,
} from "~tests/support/pseudo-language";
import { startSchool } from "~tests/support/running-app";
import { scratchFolder } from "~tests/support/scratch";
import { Visitor } from "~tests/support/visitor";

/** In gzipped kilobytes. React and its router alone are 100. */
function budgetOf({ access }: (typeof PAGES)[number]) {
  if (access) return access.includes("student") ? { js: 190, css: 30 } : { js: 270, css: 30 };
  return { js: 130, css: 20 };
}

const LOOKS = [
  { width: 360, colorScheme: "light" },
  { width: 1280, colorScheme: "dark" },
] as const;

async function adopt(page: Page, { width, colorScheme }) {
  await page.setViewportSize({ width, height: 800 });
  await page.emulateMedia({ colorScheme });
}

// Each worker has a demo of its own, so the pages can be shared out.
test.describe.configure({ mode: "parallel" });

let prepared: Awaited<ReturnType<typeof preparePages>>;

test.beforeAll(async ({ demoUrl }) => {
  // One worker may be given this file in two parts.
  prepared ??= await preparePages(demoUrl);
});

const gzippedBytes: Record<string, number> = {};

/** Every script or style sheet that the page's markup asks for. Lazy parts are asked for later, by code. */
async function kilobytesOf(ending: string, baseUrl: string, html: string) {
  const paths = new Set(html.match(new RegExp(`(?<=(href=|from |import\\()")/assets/[\\w.-]+\\.${ending}\\b`, "g")));
  expect(paths.size).toBeGreaterThan(ending === "js" ? 3 : 0);
  for (const path of paths) {
    gzippedBytes[path] ??= gzipSync((await new Visitor(baseUrl).send("GET", path)).bytes).length;
  }
  return Math.ceil([...paths].reduce((sum, path) => sum + gzippedBytes[path], 0) / 1000);
}

async function inspect(page: Page, entry: (typeof PAGES)[number], url: string) {
  await adopt(page, LOOKS[0]);
  const response = await open(page, url);
  expect([response.status(), page.url()]).toEqual([entry.path === "*" ? 404 : 200, url]);

  for (const [ending, budget] of Object.entries(budgetOf(entry))) {
    const weight = await kilobytesOf(ending, new URL(url).origin, await response.text());
    console.log(`${weight} KB of gzipped ${ending} on ${entry.path}`);
    expect(weight).toBeLessThanOrEqual(budget);
  }

  await expect(page.locator(".skeleton")).toHaveCount(0);
  await expect(page.locator("head title")).toHaveCount(1);
  for (const { width, colorScheme } of LOOKS) {
    await adopt(page, { width, colorScheme });
    await expect(page.locator("html")).toHaveCSS("color-scheme", colorScheme);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await expectAccessible(page);
  }
}

const SETUP = PAGES.find(({ path }) => path === "/setup/:token");

/** The example's pages are data, and are held to the same. */
const EXAMPLE = [ABOUT, VETERANS, CORPORATE, UNIVERSITY, ...CAREERS].map(({ path }) => ({
  path,
  file: "public/page.tsx",
}));
const EVERY_PAGE = [...PAGES, ...EXAMPLE];

for (const entry of EVERY_PAGE.filter((entry) => entry !== SETUP && !["/logout", "/language"].includes(entry.path))) {
  test(`${entry.path} is light, fits the screen and is accessible`, async ({ warmPage: page, demoUrl }) => {
    await shareCookies(page, prepared.visitorFor(entry));
    await inspect(page, entry, `${demoUrl}${prepared.addressOf(entry)}`);
  });
}

// It exists only in a school that has no admin. The shared tab would outlive that school's server.
test(`${SETUP.path} is light, fits the screen and is accessible`, async ({ newPage, closePages }) => {
  const app = await startSchool("empty");
  try {
    await inspect(await newPage(), SETUP, app.setupLink);
  } finally {
    await closePages();
    await app.close();
  }
});

/** What somebody with no attempt at an assessment gets: a status, and where it redirects to. */
function expectedAnswer({ path, access, secret }: (typeof PAGES)[number], role: string, address: string) {
  // The router spells a query's commas out.
  if (access && !secret && role === "visitor")
    return `302 /login?next=${encodeURIComponent(address.replaceAll(",", "%2C"))}`;
  // This meeting is between a coach and another student.
  if (path === "/coaching/:id" && opensFor(role, access)) return "404";
  if (access) return opensFor(role, access) ? "200" : secret ? "404" : "302 /";
  if (path.startsWith("/preview/")) return { admin: "200", visitor: "401" }[role] ?? "403";
  const others = {
    "*": "404",
    "/setup/:token": "404",
    "/logout": "302 /",
    "/language": "302 /",
    "/login": role in LANDING_PAGES ? `302 ${LANDING_PAGES[role]}` : "200",
    "/bc-exam": "302 /bc-exam-start",
    "/exam-pt1": "302 /exam-start",
    "/cyber-pt1": "302 /exam-start",
    "/exam-complete": "302 /exam-start",
  };
  return others[path] ?? "200";
}

async function answerOf(visitor: Visitor, address: string) {
  const { status, headers } = await visitor.send("GET", address);
  return `${status} ${headers.get("location") ?? ""}`.trim();
}

test("every route, in any letter case, gives a visitor and each role its page or its redirect", async ({ demoUrl }) => {
  const everyone = Object.entries({ visitor: new Visitor(demoUrl), ...prepared.visitors });
  for (const entry of EVERY_PAGE) {
    const address = prepared.addressOf(entry).replace(/^\/[\w-]+/, (start) => start.toUpperCase());
    for (const [role, visitor] of everyone) {
      expect.soft(await answerOf(visitor, address), `${address} as ${role}`).toBe(expectedAnswer(entry, role, address));
    }
  }
});

test("an organization that waits for approval gets only the page that says so, and its account", async () => {
  const opened = [];
  for (const entry of PAGES.filter(({ access }) => access?.includes("employer"))) {
    const answer = await answerOf(prepared.waiting, prepared.addressOf(entry));
    if (answer === "200") opened.push(entry.path);
    else expect(answer, entry.path).toBe("302 /awaiting_approval");
  }
  expect(opened).toEqual([
    "/manage_account",
    "/edit_manage_account",
    "/reset",
    "/account/two-step",
    "/awaiting_approval",
  ]);
});

test("the sitemap's pages and their aliases describe themselves, and pages behind a token ask not to be listed", async ({
  demoUrl,
}) => {
  const visitor = new Visitor(demoUrl);
  const get = async (address: string) => (await visitor.send("GET", address.replace(demoUrl, ""))).text;
  expect(await get("/robots.txt")).toContain(`Sitemap: ${demoUrl}/sitemap.xml`);
  const listed = [...(await get("/sitemap.xml")).matchAll(/<loc>(.*?)<\/loc>/g)].map(([, url]) => url);
  expect(listed.length).toBeGreaterThan(Object.keys(SITE_LISTINGS).length);
  const aliases = Object.entries({
    "/BYP": "/application",
    "/byp-bootcamp": "/bc-referral-program",
    "/Privacy_Policy": "/privacy-policy",
    "/Corporate": "/corporate",
  }).map(([path, canonical]) => [path, demoUrl + canonical]);
  for (const [address, canonical] of [...listed.map((url) => [url, url]), ...aliases]) {
    const html = await get(address);
    expect(listed).toContain(canonical);
    expect(html).toContain(`<link rel="canonical" href="${canonical}"/>`);
    expect(html).toMatch(/<meta name="description" content="[^"]{20}/);
    expect(html).not.toContain('content="noindex"');
    const [, image] = /property="og:image" content="(.*?)"/.exec(html);
    expect((await fetch(image)).headers.get("content-type")).toMatch(/^image\//);
  }
  expect(await get(prepared.addressOf({ path: "/book/:token", file: "" }))).toContain('content="noindex"');
});

test("assets are compressed and cached for good", async ({ demoUrl }) => {
  const visitor = new Visitor(demoUrl);
  const page = await visitor.send("GET", "/");
  expect(page.headers.get("content-encoding")).toBe("gzip");
  for (const ending of ["js", "css"]) {
    const { headers } = await visitor.send(
      "GET",
      new RegExp(`/assets/[\\w.-]+\\.${ending}`).exec(page.text)[0],
      undefined,
      { "accept-encoding": "br" },
    );
    expect([headers.get("content-encoding"), headers.get("cache-control")]).toEqual([
      "br",
      "public, max-age=31536000, immutable",
    ]);
  }
});

test("asking for one loader alone does not get round the guard", async ({ demoUrl }) => {
  const address = "/admin_view_candidates.data?_routes=/admin_view_candidates";
  expect((await prepared.visitors.admin.send("GET", address)).text).toContain("@example.com");
  expect((await new Visitor(demoUrl).send("GET", address)).text).not.toContain("@example.com");
  expect((await prepared.visitors.employer.send("GET", address)).text).not.toContain("@example.com");
});

// The viewer works through a megabyte of routes, for which it needs the compilers that the shared browser goes without.
test("the API reference draws itself from our own files", async ({ playwright, launchOptions, demoUrl }) => {
  const browser = await playwright.chromium.launch({ ...launchOptions, args: ["--disable-gpu"] });
  await lendPagesOf(browser, async (newPage) => {
    const page = await newPage();
    await page.goto(`${demoUrl}/api/docs`);
    await page.getByRole("heading", { name: /^interviews/ }).click();
    await expect(page.getByText("Ask a candidate to an interview")).toBeVisible();
  });
});

/** What people and companies have typed, which is never translated. */
const TYPED_IN = [
  ...["users", "organizations", "candidates", "files", "offers", "interviews", "placements", "experience", "education"],
  ...[
    "mentors",
    "mentorships",
    "cohort_events",
    "(select title, description, company_name, location, skills from postings)",
  ],
  ...["(select company, role from leads)", "(select name, issuer, proof_url from outside_credentials)"],
  ...[
    "(select name from testimonials)",
    "(select name from funders)",
    "(select frozen->>'title', frozen->>'about' from sent_reports)",
    "(select address from campuses)",
    "(select subject, text from announcements where subject = 'Alumni evening')",
  ],
];

test("in a lengthened language, no learner's page has untranslated or cut-off text", async ({
  demo,
  newPage,
  closePages,
}) => {
  test.slow();
  const folder = scratchFolder();
  writePseudoCatalogue(folder.path);
  const app = await demo.startSibling({ LOCALES_DIR: folder.path });
  try {
    await offerPseudoLanguage(await new Visitor(app.url).signIn("admin@example.com"));
    await demo.sql("update candidates set language = $1 where email = 'student@example.com'", PSEUDO);
    const rows = await demo.sql(TYPED_IN.map((table) => `select t::text from ${table} t`).join(" union all "));
    const typed = new Set(["Foothold", "Springfield", ...rows.flatMap(({ t }) => t.match(/[A-Za-z]+/g))]);
    const isEnglish = (word: string) => /^[A-Za-z][a-z]+$/.test(word) && !typed.has(word);

    const page = await newPage({ viewport: { width: 360, height: 800 } });
    const faults = new Set();
    async function read(where: string) {
      for (const text of await textsOn(page))
        if (
          text
            .replace(/\S*[@/]\S*|[\da-f-]{36}/g, "")
            .match(/\p{L}+/gu)
            ?.some(isEnglish)
        )
          faults.add(`Untranslated: ${text}`);
      for (const text of await cutOffTexts(page)) faults.add(`Cut off on ${where}: ${text}`);
    }
    for (const entry of EVERY_PAGE) {
      if (/^\/(setup|logout|language|preview)/.test(entry.path) || entry.access?.includes("student") === false)
        continue;
      await page.context().clearCookies();
      await shareCookies(page, entry.access ? prepared.visitors.student : prepared.visitorFor(entry));
      await open(page, `${app.url}/${PSEUDO}${prepared.addressOf(entry)}`);
      await expect(page.locator("html")).toHaveAttribute("lang", PSEUDO);
      await read(entry.path);
    }
    expect([...faults]).toEqual([]);
  } finally {
    await closePages();
    await app.stop().finally(folder.remove);
  }
});
