import { createHmac } from "node:crypto";
import { type Database, onlyRow } from "./database/connection";
import { OperatorError } from "./operator-error";
import { installation } from "./tables";

/** Ties the database to one SECRET, so that a process with another cannot issue cookies that the rest refuse. */
export async function claimInstallation(db: Database, secret: string): Promise<{ demo: boolean }> {
  const secretFingerprint = createHmac("sha256", secret).update("fingerprint").digest("hex");
  await db.insert(installation).values({ secretFingerprint }).onConflictDoNothing();
  const row = onlyRow(await db.select().from(installation));
  if (row.secretFingerprint !== secretFingerprint) {
    throw new OperatorError(
      "SECRET is not the one that this database was set up with. Set it to that value; " +
        "if it was generated, it is in the file named secret in the first DATA_DIR.",
    );
  }
  return { demo: row.demo };
}
