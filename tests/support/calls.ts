import { expect, type Page } from "@playwright/test";
import { press } from "./browser";

/** Keeps the page's connections and tracks within reach, and lets a test say what the camera does. */
export function watchMedia(page: Page, cameraError?: string) {
  return page.addInitScript((error) => {
    Object.assign(window, { calls: [], cameraError: error });
    window.RTCPeerConnection = class extends RTCPeerConnection {
      constructor(configuration) {
        super(configuration);
        window.calls.push(this);
      }
    };
    const { mediaDevices } = navigator;
    // Firefox also runs this on the blank page that a tab starts with.
    if (!mediaDevices) return;
    const [ask, askScreen] = [
      mediaDevices.getUserMedia.bind(mediaDevices),
      mediaDevices.getDisplayMedia.bind(mediaDevices),
    ];
    mediaDevices.getUserMedia = (wanted) =>
      wanted.video && window.cameraError ? Promise.reject(new DOMException("", window.cameraError)) : ask(wanted);
    mediaDevices.getDisplayMedia = async (wanted) => {
      if (window.screenError) throw new DOMException("", window.screenError);
      window.shared = await askScreen(wanted);
      return window.shared;
    };
  }, cameraError);
}

export async function join(page: Page) {
  await press(page, "Join Meeting");
  await expect(page.getByRole("button", { name: "Mute", exact: true })).toBeVisible();
  await press(page, "Join");
  await expect(page.getByRole("dialog", { includeHidden: true, name: "Join Meeting" })).toHaveCount(0);
}

/** What has arrived on each of the page's open calls. */
export function received(page: Page) {
  return page.evaluate(() =>
    Promise.all(
      window.calls
        .filter((call) => call.connectionState !== "closed")
        .map(async (call) => {
          const stats = await call.getStats();
          const all = [...stats.values()];
          const inbound = (kind) => all.find((entry) => entry.type === "inbound-rtp" && entry.kind === kind) ?? {};
          const pair = stats.get(all.find(({ type }) => type === "transport")?.selectedCandidatePairId);
          return {
            frames: inbound("video").framesDecoded ?? 0,
            sound: inbound("audio").totalAudioEnergy ?? 0,
            route: stats.get(pair?.localCandidateId)?.candidateType,
          };
        }),
    ),
  );
}

/** More of it arrives from each of so many other people. */
export async function expectFlowing(page: Page, what: "frames" | "sound", others = 1) {
  await expect(async () => {
    const before = await received(page);
    await page.waitForTimeout(1500);
    const after = await received(page);
    expect(after.map((call, index) => call[what] > before[index]?.[what])).toEqual(Array(others).fill(true));
  }).toPass({ timeout: 60_000 });
}

/** The picture is on the page, and not only on the wire. */
export async function expectToSee(page: Page, name: string) {
  const video = page.getByRole("figure", { name }).locator("video");
  await expect(video).toBeVisible({ timeout: 60_000 });
  await video.evaluate((element) => {
    element.shown = 0;
    const count = () => element.requestVideoFrameCallback(() => ++element.shown < 3 && count());
    count();
  });
  await expect.poll(() => video.evaluate((element) => element.shown)).toBeGreaterThan(2);
}
