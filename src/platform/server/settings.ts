import { sql } from "drizzle-orm";
import * as z from "zod";
import { DEFAULT_TIME_ZONE } from "~/platform/time";
import type { Database } from "./database/connection";
import { settings } from "./tables";

const schema = z.object({
  schoolName: z.string().default("Foothold"),
  timeZone: z.string().default(DEFAULT_TIME_ZONE),
  retryWaitDays: z.int().default(90),
});

export type Settings = z.output<typeof schema>;

export async function readSettings(db: Database): Promise<Settings> {
  const rows = await db.select({ name: settings.name, json: sql<string>`${settings.value}::text` }).from(settings);
  // Read as text: Drizzle parses a JSON string twice, which would turn a school named "42" into a number.
  return schema.parse(Object.fromEntries(rows.map(({ name, json }) => [name, JSON.parse(json)])));
}

export async function saveSettings(db: Database, changes: Partial<Settings>): Promise<void> {
  await db
    .insert(settings)
    .values(Object.entries(changes).map(([name, value]) => ({ name, value })))
    .onConflictDoUpdate({ target: settings.name, set: { value: sql`excluded.value` } });
}
