// First visits on a cheap phone: slow 4G, and a processor four times slower than this one.
import { chromium } from "@playwright/test";
import { findChromium } from "../scripts/chromium.js";
import { newPerson } from "./applicant.js";
import { PASSWORD } from "./client.js";
import { median, report } from "./figures.js";

const SLOW_4G = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };

const [VISITS, TARGET] = [3, { paintMs: 1500, blockedMs: 200 }];

/** For what a page loads and draws once it has come to life. */
const SETTLING_MS = 1500;

const startAttempt = (request) => request.post("/api/v1/attempts", { data: { ...newPerson(), track: "standard" } });

const signIn = (request) =>
  request.post("/api/auth/sign-in/email", { data: { email: "in-term@example.com", password: PASSWORD } });

/** Each has a name, an address, and what gets its cookie. */
const PAGES = [
  ["Home page", "/"],
  ["Application page", "/future-cohorts"],
  ["Assessment", "/exam-pt1", startAttempt],
  ["A student's dashboard", "/student_command_center", signIn],
];

/** Runs in the page. A task blocks for as long as it lasts beyond 50 ms. */
function watchPage() {
  window.seen = { paintMs: 0, blockedMs: 0 };
  const observe = (type, note) =>
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type, buffered: true });
  observe("largest-contentful-paint", ({ startTime }) => Object.assign(window.seen, { paintMs: startTime }));
  observe("longtask", ({ startTime, duration }) => {
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    if (startTime >= paint?.startTime) window.seen.blockedMs += duration - 50;
  });
}

async function visit(browser, baseURL, path, prepare) {
  const context = await browser.newContext({ baseURL, viewport: { width: 360, height: 740 }, isMobile: true });
  await prepare?.(context.request);
  const page = await context.newPage();
  await page.addInitScript(watchPage);
  const tools = await context.newCDPSession(page);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", SLOW_4G);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.goto(path);
  await page.locator("body[data-hydrated]").waitFor();
  await page.waitForTimeout(SETTLING_MS);
  if (new URL(page.url()).pathname !== path) throw new Error(`${path} led to ${page.url()}.`);
  return page.evaluate(() => window.seen).finally(() => context.close());
}

export async function measurePhones({ url }) {
  console.log(
    `\nA first visit on a cheap phone (median of ${VISITS}; targets: ${TARGET.paintMs} and ${TARGET.blockedMs} ms)`,
  );
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
  try {
    for (const [name, path, prepare] of PAGES) {
      const visits = [];
      while (visits.length < VISITS) visits.push(await visit(browser, url, path, prepare));
      const [paint, blocked] = ["paintMs", "blockedMs"].map((figure) => median(visits.map((one) => one[figure])));
      const figures = `largest paint at ${paint.toFixed(0)} ms, blocked for ${blocked.toFixed(0)} ms`;
      report(name, figures, paint <= TARGET.paintMs && blocked < TARGET.blockedMs);
    }
  } finally {
    await browser.close();
  }
}
