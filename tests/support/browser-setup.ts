import { findOnPath, installSystemPackage } from "~/platform/server/system-packages";
import { findChromium } from "../../scripts/chromium.js";
import { installCoturn } from "./coturn";
import { startApp } from "./running-app";
import { prepareTemplates } from "./templates";

/** Workers read the config again, and find the browser in the environment. */
export default async function setup() {
  const names = { dnf: ["chromium"], apk: ["chromium"], brew: ["--cask", "google-chrome"] };
  // Debian has the shell, and Ubuntu has not.
  for (const name of findOnPath("apt-get") ? ["chromium-headless-shell", "chromium"] : ["chromium"]) {
    if (!findChromium()) await installSystemPackage("Chromium", { ...names, "apt-get": [name] });
  }
  const chromium = findChromium();
  if (!chromium) throw new Error("The browser tests need Chromium. Install it, or set CHROMIUM to its path.");
  process.env.CHROMIUM = chromium;
  await installCoturn();
  // Debian has it. Elsewhere its tests skip, unless FIREFOX says where it is.
  const findFirefox = () => process.env.FIREFOX ?? findOnPath("firefox-esr");
  if (!findFirefox() && findOnPath("apt-get")) await installSystemPackage("Firefox", { "apt-get": ["firefox-esr"] });
  if (findFirefox()) process.env.FIREFOX = findFirefox();
  return prepareTemplates(async (template, settings) => {
    const app = await startApp(settings.DATA_DIR, template === "demo" ? ["--demo"] : [], settings);
    await app.stop();
  });
}
