import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/support/browser-setup.ts",
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    timezoneId: "America/New_York",
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: [
        // Without a graphics card, emulating one costs more than drawing without.
        "--disable-gpu",
        // A page here lives for seconds: too few to earn back optimizing its scripts, or waiting to learn their types.
        "--js-flags=--no-maglev --no-turbofan --no-lazy-feedback-allocation",
        // Encoding video takes most of a call's processor time, and a few frames a second show that it flows.
        "--use-fake-device-for-media-stream=fps=5",
        "--use-fake-ui-for-media-stream",
        "--allow-loopback-in-peer-connection",
      ],
    },
  },
});
