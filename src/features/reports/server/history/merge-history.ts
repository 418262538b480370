import { eq } from "drizzle-orm";
import { merges } from "~/features/records/server/tables";
import { entry, type HistorySource } from "./entries";

export const merged: HistorySource = async (db, { id }) => {
  const rows = await db.select().from(merges).where(eq(merges.candidateId, id));
  return rows.flatMap(({ at, name, notes }) => entry(at, "account", `Merged with a record of ${name}`, ...notes));
};
