import { and, isNotNull, isNull, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Place } from "~/platform/places";
import type { Scope } from "~/platform/server/context";
import { countryOf, readSettings } from "~/platform/server/settings";
import { readPlace } from "./read-place";

// A `location` is kept as it was typed, with the `place` that it was taken to mean beside it.

type Located = { location?: string | null | undefined };

/** The rows as they are to be written. One that leaves its location alone leaves its place alone. */
export async function withPlaces<Row extends Located>(
  { db }: Scope,
  rows: Row[],
): Promise<(Row & { place?: Place | null })[]> {
  const typed = new Set(rows.flatMap(({ location }) => location || []));
  const home = typed.size > 0 ? countryOf(await readSettings(db)) : "";
  const places = new Map([...typed].map((location) => [location, readPlace(location, home)]));
  return rows.map((row) =>
    row.location === undefined ? row : { ...row, place: places.get(row.location ?? "") ?? null },
  );
}

export async function withPlace<Row extends Located>(scope: Scope, row: Row): Promise<Row & { place?: Place | null }> {
  return (await withPlaces(scope, [row]))[0] ?? row;
}

/** For rows from before places were kept, and those that the demo writes in bulk. */
export async function fillPlaces(scope: Scope, table: PgTable & Record<"location" | "place", PgColumn>): Promise<void> {
  const unread = and(isNotNull(table.location), isNull(table.place));
  const rows = await scope.db
    .selectDistinct({ location: sql<string>`${table.location}` })
    .from(table)
    .where(unread);
  if (rows.length === 0) return;
  await scope.db.execute(sql`update ${table} set place = given.place
    from jsonb_to_recordset(${JSON.stringify(await withPlaces(scope, rows))}) given (location text, place jsonb)
    where given.location = ${table.location} and ${unread}`);
}
