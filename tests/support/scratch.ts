import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A folder that the postgres user can pass through when the tests run as root. */
export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), "foothold-test-"));
  chmodSync(path, 0o711);
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}
