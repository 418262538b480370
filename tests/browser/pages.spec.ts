import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { PAGES } from "~/pages/route-table";
import { open, test } from "~tests/support/browser";
import { preparePages } from "~tests/support/page-addresses";
import { startApp } from "~tests/support/running-app";
import { scratchFolder } from "~tests/support/scratch";
import { Visitor } from "~tests/support/visitor";

const BUDGET_KB = { public: 190, signedIn: 300 };

const LOOKS = [
  { width: 360, colorScheme: "light" },
  { width: 1280, colorScheme: "dark" },
] as const;

let prepared: Awaited<ReturnType<typeof preparePages>>;
let setupLink: string;

test.beforeAll(async ({ demoUrl }) => {
  prepared = await preparePages(demoUrl);
});

/** Every script that the page's markup asks for. Lazy parts are asked for later, by code. */
async function scriptKilobytes(baseUrl: string, html: string) {
  const paths = new Set(html.match(/\/assets\/[\w.-]+\.js/g));
  expect(paths.size).toBeGreaterThan(3);
  const sizes = await Promise.all(
    [...paths].map(async (path) => gzipSync((await new Visitor(baseUrl).send("GET", path)).bytes).length),
  );
  return Math.ceil(sizes.reduce((sum, size) => sum + size) / 1000);
}

/** The set-up page exists only in a school that has no admin. */
async function withEmptySchool(work: () => Promise<void>) {
  const folder = scratchFolder();
  const app = await startApp(folder.path);
  setupLink = app.setupLink;
  await work().finally(() => app.stop().finally(folder.remove));
}

for (const entry of PAGES.filter(({ path }) => path !== "/logout")) {
  test(`${entry.path} is light, fits the screen and is accessible`, async ({ newPage, demoUrl }) => {
    const isSetup = entry.path === "/setup/:token";
    async function inspect() {
      const url = isSetup ? setupLink : `${demoUrl}${prepared.addressOf(entry)}`;
      const page = await newPage();
      await page
        .context()
        .addCookies([...prepared.visitorFor(entry).cookies].map(([name, value]) => ({ name, value, url: demoUrl })));
      const response = await open(page, url);
      expect([response.status(), page.url()]).toEqual([entry.path === "*" ? 404 : 200, url]);

      const weight = await scriptKilobytes(demoUrl, await response.text());
      console.log(`${weight} KB of gzipped JavaScript on ${entry.path}`);
      expect(weight).toBeLessThanOrEqual(entry.roles ? BUDGET_KB.signedIn : BUDGET_KB.public);

      for (const { width, colorScheme } of LOOKS) {
        await page.setViewportSize({ width, height: 800 });
        await page.emulateMedia({ colorScheme });
        await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
        const { violations } = await new AxeBuilder({ page })
          .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])
          .analyze();
        expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual(
          [],
        );
      }
    }
    await (isSetup ? withEmptySchool(inspect) : inspect());
  });
}

test("each signed-in page opens for its roles, in any letter case, and turns everyone else away", async ({
  demoUrl,
}) => {
  const everyone = Object.entries({ visitor: new Visitor(demoUrl), ...prepared.visitors });
  for (const entry of PAGES.filter(({ roles }) => roles)) {
    const address = prepared.addressOf(entry).replace(/^\/\w+/, (start) => start.toUpperCase());
    for (const [role, visitor] of everyone) {
      const { status, headers } = await visitor.send("GET", address);
      const refusal = entry.secret ? "404 null" : "302 /";
      expect(`${status} ${headers.get("location")}`, `${address} as ${role}`).toBe(
        entry.roles.includes(role) ? "200 null" : refusal,
      );
    }
  }
});

test("asking for one loader alone does not get round the guard", async ({ demoUrl }) => {
  const address = "/admin_view_candidates.data?_routes=/admin_view_candidates";
  expect((await prepared.visitors.admin.send("GET", address)).text).toContain("@example.com");
  expect((await new Visitor(demoUrl).send("GET", address)).text).not.toContain("@example.com");
  expect((await prepared.visitors.employer.send("GET", address)).text).not.toContain("@example.com");
});

test("the exam's pages send a browser without an attempt to the start", async ({ demoUrl }) => {
  const goesTo = async (path: string) => (await new Visitor(demoUrl).send("GET", path)).headers.get("location");
  expect(await Promise.all(["/bc-exam", "/cyber-pt1", "/exam-complete"].map(goesTo))).toEqual([
    "/bc-exam-start",
    "/exam-start",
    "/exam-start",
  ]);
});

test("the API reference draws itself from our own files", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await page.goto(`${demoUrl}/api/docs`);
  await expect(page.getByText("Ask a candidate to an interview")).toBeVisible();
});
