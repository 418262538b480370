import { readFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { ServerBuild } from "react-router";
import type { Services } from "~/platform/server/context";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { createListener } from "./app";
import type { Areas } from "./messages";

export async function builtSite(services: Services): Promise<RequestListener> {
  const entry = pathToFileURL(join(PACKAGE_ROOT, "build/server/index.js")).href;
  const build: ServerBuild = await import(/* @vite-ignore */ entry);
  const areas: Areas = JSON.parse(await readFile(join(PACKAGE_ROOT, "build/areas.json"), "utf8"));
  return createListener(services, { build, areas, assetFolder: join(PACKAGE_ROOT, "build/client") });
}
