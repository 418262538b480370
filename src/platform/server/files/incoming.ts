import { existsSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { HOUR_MS } from "~/platform/durations";
import type { Config } from "~/platform/server/config";
import type { Scope } from "~/platform/server/context";

/** Holds uploads while their request lasts. */
export function incomingFolder({ dataDir }: Config): string {
  return join(dataDir, "incoming");
}

/** A process that was killed leaves its requests' files behind. */
export async function sweepIncoming({ services, now }: Scope): Promise<void> {
  const root = incomingFolder(services.config);
  for (const name of existsSync(root) ? await readdir(root) : []) {
    const { mtimeMs = +now } = (await stat(join(root, name)).catch(() => undefined)) ?? {};
    if (+now - mtimeMs > HOUR_MS) await rm(join(root, name), { recursive: true, force: true });
  }
}
