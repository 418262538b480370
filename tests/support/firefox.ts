import { firefox, type Page } from "@playwright/test";
import { test as base, lendPagesOf } from "./browser";

const PREFERENCES = {
  "media.navigator.streams.fake": true,
  "media.navigator.permission.disabled": true,
  "media.navigator.video.default_fps": 5,
  "media.peerconnection.ice.loopback": true,
  "media.peerconnection.ice.obfuscate_host_addresses": false,
};

/**
 * `firefoxPage` opens a page in the system's own Firefox, which is driven over WebDriver BiDi. From 1.65 on, Playwright
 * sends a command that Firefox ESR 153 lacks.
 */
export const test = base.extend<{ firefoxPage(options?: object): Promise<Page> }>({
  firefoxPage: async ({ browserName: _ }, use) => {
    const executablePath = process.env.FIREFOX;
    base.skip(!executablePath, "Firefox is not installed. Set FIREFOX to its path.");
    const browser = await firefox.launch({
      channel: "moz-firefox",
      executablePath,
      args: [],
      firefoxUserPrefs: PREFERENCES,
    });
    await lendPagesOf(browser, use);
  },
});
