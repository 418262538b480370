import { randomUUID } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { OperatorError } from "./operator-error";

/** Reads a private file of the data folder, making it first if need be. Racing processes all get the same content. */
export function readOrCreate(dataDir: string, name: string, create: () => string): string {
  const path = join(dataDir, name);
  try {
    // Others may pass through but not list: as root, the postgres user has to reach its own subfolder.
    mkdirSync(dataDir, { recursive: true, mode: 0o711 });
    if (!existsSync(path)) createOnce(path, create());
    return readFileSync(path, "utf8").trim();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new OperatorError(`DATA_DIR must be a folder that this user can write to (${error.message}).`);
  }
}

function createOnce(path: string, content: string): void {
  const draft = `${path}.${randomUUID()}`;
  writeFileSync(draft, `${content}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    rmSync(draft);
  }
}
