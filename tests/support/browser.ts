import { readFileSync } from "node:fs";
import { type Browser, test as base, expect, type Page } from "@playwright/test";
import { ROOMY, type RunningSchool, startSchool } from "./running-app";
import type { Visitor } from "./visitor";

/** Chromium logs every refused request, and refusals are what several tests are after. */
const EXPECTED = /^Failed to load resource: (the server responded with a status of 4|net::ERR_INTERNET_DISCONNECTED)/;

/** The router fetches routes ahead of need, and says so when it is offline or the page is being left. */
const AHEAD_OF_NEED = /^Failed to fetch manifest patches TypeError: Failed to fetch/;

const SERVER_GONE = /net::ERR_CONNECTION_(REFUSED|RESET)|^WebSocket connection to .* failed/;

/** Notes each console error and each request to another host. */
function watchForFaults(page: Page, faults: string[], { losesServer = false, mayCall = "" } = {}) {
  page.on("pageerror", (error) => faults.push(`${page.url()}: ${error.message}`));
  page.on("console", (message) => {
    const text = message.text();
    if (
      message.type() !== "error" ||
      EXPECTED.test(text) ||
      AHEAD_OF_NEED.test(text) ||
      (losesServer && SERVER_GONE.test(text))
    )
      return;
    faults.push(`${page.url()}: ${text} (${message.location().url})`);
  });
  page.on("request", (request) => {
    if (mayCall && request.url().startsWith(mayCall)) return;
    if (!/^(data:|blob:|https?:\/\/(127\.0\.0\.1|localhost):)/.test(request.url())) faults.push(request.url());
  });
}

/** Lends pages of a browser that the caller launched, and then closes it. Their faults fail the test. */
export async function lendPagesOf(
  browser: Browser,
  use: (newPage: (options?: object) => Promise<Page>) => Promise<void>,
) {
  const faults: string[] = [];
  try {
    await use(async (options) => {
      const page = await browser.newPage(options);
      watchForFaults(page, faults);
      return page;
    });
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
}

export const test = base.extend<
  { newPage(options?: object): Promise<Page>; closePages(): Promise<void>; ownPages: Page[]; warmPage: Page },
  { demo: RunningSchool; demoUrl: string; keptTab: { page: Page; faults: string[] } }
>({
  ownPages: ({ browserName: _ }, use) => use([]),

  /** Call it before stopping a server: even an idle page makes requests, if only for its icon, and logs their failure. */
  closePages: ({ ownPages }, use) =>
    use(async () => {
      for (const page of ownPages.splice(0)) await page.context().close();
    }),

  /** Opens a page in a browser of its own. A console error or a request to another host fails the test. */
  newPage: async ({ browser, ownPages, closePages }, use) => {
    const faults: string[] = [];
    await use(async ({ losesServer = false, mayCall = "", ...options } = {}) => {
      const page = await (await browser.newContext(options)).newPage();
      watchForFaults(page, faults, { losesServer, mayCall });
      ownPages.push(page);
      return page;
    });
    await closePages();
    expect(faults).toEqual([]);
  },

  keptTab: [
    async ({ browser }, use) => {
      const tab = { page: await browser.newPage(), faults: [] };
      watchForFaults(tab.page, tab.faults);
      await use(tab);
      await tab.page.close();
    },
    { scope: "worker" },
  ],

  /** For tests that only look at the demo. They share a tab, which keeps its compiled scripts but no cookies or stored values. */
  warmPage: async ({ keptTab: { page, faults }, demoUrl }, use) => {
    await use(page);
    // Leaves the page, whose scripts would run on, but not its origin, whose storage is cleared next.
    await page.goto(`${demoUrl}/healthz`);
    await page.evaluate(() => [localStorage, sessionStorage].map((storage) => storage.clear()));
    await page.context().clearCookies();
    expect(faults.splice(0)).toEqual([]);
  },

  demo: [
    async ({ browserName: _ }, use) => {
      // It serves half of the run, which is long enough to gain by optimizing.
      const app = await startSchool("demo", {}, ROOMY);
      await use(app);
      // A test sees only the status 500.
      for (const line of app.output.split("\n")) if (line.includes('"level":"error"')) console.log(line);
      await app.close();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  demoUrl: [({ demo }, use) => use(demo.url), { scope: "worker" }],
});

export async function open(page: Page, url: string) {
  const response = await page.goto(url);
  await page.locator("body[data-hydrated]").waitFor();
  return response;
}

export function press(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function follow(page: Page, name: string) {
  return page.getByRole("link", { name, exact: true }).first().click();
}

export function field(page: Page, label: string) {
  return page.getByLabel(label, { exact: true }).filter({ visible: true });
}

/** Types into inputs and chooses in selects, by label. */
export async function fill(page: Page, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) {
    const control = field(page, label);
    const isSelect = await control.evaluate((element) => element.tagName === "SELECT");
    await (isSelect ? control.selectOption({ label: value }) : control.fill(value));
  }
}

/** The message is tied to its field, which has the focus. */
export async function expectFieldError(page: Page, label: string, message: string | RegExp) {
  await expect(field(page, label)).toHaveAccessibleDescription(message);
  await expect(field(page, label)).toBeFocused();
}

export async function logIn(page: Page, baseUrl: string, email: string, password: string) {
  await open(page, `${baseUrl}/login`);
  await fill(page, { Email: email, Password: password });
  await press(page, "Log In");
}

export async function logOut(page: Page) {
  await press(page, "Logout");
  const dialog = page.getByRole("dialog", { name: "Are you sure you want to logout?" });
  await dialog.getByRole("button", { name: "Logout" }).click();
  await expect(page.locator("summary", { hasText: "Log In" })).toBeVisible();
}

export function upload(page: Page, label: string, name: string, buffer: Buffer) {
  return field(page, label).setInputFiles({ name, mimeType: "application/octet-stream", buffer });
}

export function shareCookies(page: Page, visitor: Visitor) {
  return page
    .context()
    .addCookies([...visitor.cookies].map(([name, value]) => ({ name, value, url: visitor.baseUrl })));
}

export async function signedInPage(newPage, url: string, visitor: Visitor, options = {}): Promise<Page> {
  const page = await newPage(options);
  await shareCookies(page, visitor);
  await open(page, url);
  return page;
}

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

/** As a script of its own, which Chromium compiles once for all of a tab's pages. `evaluate` would compile it on each. */
async function loadAxe(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Runtime.evaluate", { expression: AXE });
  await session.detach();
}

/** WCAG 2.2 AA, once whatever is fading in has arrived. */
export async function expectAccessible(page: Page) {
  // Loading axe takes as long as running it, which Playwright's wrapper for it does twice a check.
  if (!(await page.evaluate(() => "axe" in window))) await loadAxe(page);
  const faults = await page.evaluate(async () => {
    // Inside a closed <details>, Chromium may never say that an animation has finished.
    const fading = document
      .getAnimations()
      .filter(({ effect }) => effect.getTiming().iterations === 1 && effect.target.checkVisibility());
    await Promise.allSettled(fading.map(({ finished }) => finished));
    const { violations } = await window.axe.run({
      runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
      resultTypes: ["violations"],
    });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  });
  expect(faults).toEqual([]);
}
