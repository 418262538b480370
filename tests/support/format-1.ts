// The demo school of the first release, as that release backed it up. Its dates are relative to 31 December 2026.
// Made at commit 45a7b18, with SECRET set to TEST_SECRET: `foothold serve --demo` until no job was due, then
// `foothold backup format-1.tar` and `gzip -9n`. Never make it again with later code.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { restore } from "~/main/backup/restore";
import { readConfig } from "~/platform/server/config";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { createDatabase, query, TEST_SECRET } from "./databases";
import { openSchoolOn } from "./school";
import { scratchFolder } from "./scratch";

/** 0000 to 0027. */
export const FORMAT_1_MIGRATIONS = 28;

/**
 * Restores it into a database of its own, which stays at migration 0027 until `open` migrates it. With `upgrade`, the
 * restore applies the later migrations itself, as the command does. Call it and `open` at the top of the file.
 */
export async function restoreFormat1({ upgrade = false } = {}) {
  const folder = scratchFolder();
  const archive = join(folder.path, "format-1.tar");
  writeFileSync(archive, gunzipSync(readFileSync(join(PACKAGE_ROOT, "tests/compatibility/format-1.tar.gz"))));
  const databaseUrl = await createDatabase();
  const config = readConfig({ DATABASE_URL: databaseUrl, SECRET: TEST_SECRET, DATA_DIR: folder.path });
  const { manifest } = await restore(config, archive, false, upgrade ? undefined : FORMAT_1_MIGRATIONS);
  return {
    archive,
    /** The demo's own "today", for a test that sets the clock. */
    madeAt: new Date(manifest.createdAt),
    sql: (text: string, ...values: unknown[]) => query(databaseUrl, text, values),
    open: (settings?: Record<string, string>) =>
      openSchoolOn({ databaseUrl, dataDir: folder.path, discard: folder.remove }, settings),
  };
}
