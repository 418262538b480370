import type { RequestListener } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { ServerBuild } from "react-router";
import type { Services } from "~/platform/server/context";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { createListener } from "./app";

export async function builtSite(services: Services): Promise<RequestListener> {
  const entry = pathToFileURL(join(PACKAGE_ROOT, "build/server/index.js")).href;
  const build: ServerBuild = await import(/* @vite-ignore */ entry);
  return createListener(services, { build, assetFolder: join(PACKAGE_ROOT, "build/client") });
}
