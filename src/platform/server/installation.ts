import { createHmac } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "./config";
import { type Database, onlyRow } from "./database/connection";
import { OperatorError } from "./operator-error";
import { installation } from "./tables";

export const SECRET_FILE = "secret";

export const WRONG_SECRET: string =
  "SECRET is not the one that this database was set up with. Set it to that value; " +
  "if it was generated, it is in the file named secret in the first DATA_DIR.";

/** For commands that must not generate one. */
export function knownSecret({ secret, dataDir }: Config): string | undefined {
  const path = join(dataDir, SECRET_FILE);
  return secret ?? (existsSync(path) ? readFileSync(path, "utf8").trim() : undefined);
}

export function fingerprintOf(secret: string): string {
  return createHmac("sha256", secret).update("fingerprint").digest("hex");
}

/** Ties the database to one SECRET, so that a process with another cannot issue cookies that the rest refuse. */
export async function claimInstallation(db: Database, secret: string): Promise<{ demo: boolean }> {
  const secretFingerprint = fingerprintOf(secret);
  await db.insert(installation).values({ secretFingerprint }).onConflictDoNothing();
  const row = onlyRow(await db.select().from(installation));
  if (row.secretFingerprint !== secretFingerprint) throw new OperatorError(WRONG_SECRET);
  return { demo: row.demo };
}
