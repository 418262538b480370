import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const MAC_APPS = ["Chromium", "Google Chrome"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

/** The headless shell comes first: it opens a page in a fraction of the time, since it builds no window around it. */
export function findChromium() {
  const onPath = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  return process.env.CHROMIUM ?? [...onPath, ...MAC_APPS].find(existsSync);
}
