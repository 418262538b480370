import { randomUUID } from "node:crypto";
import { getTableColumns } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import type { NewRecord } from "~/features/candidates/server/record";
import { addRecords } from "~/features/candidates/server/record";
import { candidates } from "~/features/candidates/server/tables";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import { HOUR_MS } from "~/platform/durations";
import type { TransactionScope } from "~/platform/server/context";
import { byKeysGiven, insertRows } from "~/platform/server/database/bulk";
import { addDays, dateIn } from "~/platform/time";
import { Lives } from "./lives";

/** Without what is no column, and in groups that name the same ones, since a default is not a null. */
function byColumnsGiven<Row extends object>(table: PgTable, rows: Row[]): Row[][] {
  const columns = Object.entries(getTableColumns(table));
  const given = rows.map(
    (row) =>
      Object.fromEntries(
        columns.flatMap(([name, { hasDefault, generated }]) => {
          const value = Reflect.get(row, name);
          return value === undefined && (hasDefault || generated) ? [] : [[name, value ?? null]];
        }),
      ) as Row,
  );
  return byKeysGiven(given).map(([, alike]) => alike);
}

/** Collects fictitious rows, to be inserted a table at a time. Its choices are seeded, so every demo has the same people. */
export class Draft {
  readonly now: Date;
  readonly records: NewRecord[] = [];
  readonly lives: Lives = new Lives();
  readonly #rows = new Map<PgTable, object[]>();
  #seed: number;

  constructor(now: Date, seed = 27) {
    this.#seed = seed;
    this.now = now;
  }

  add<Table extends PgTable>(table: Table, ...rows: Table["$inferInsert"][]): void {
    const all = this.rowsOf(table);
    this.#rows.set(table, all);
    all.push(...rows);
  }

  /** Adds a row under a new id. */
  create<Table extends PgTable>(table: Table, row: Table["$inferInsert"]): string {
    const id = randomUUID();
    this.add(table, { ...row, id });
    return id;
  }

  rowsOf<Table extends PgTable>(table: Table): Table["$inferInsert"][] {
    return this.#rows.get(table) ?? [];
  }

  /** `order` lists every table after those that it refers to. */
  async save(scope: TransactionScope, order: PgTable[]): Promise<void> {
    for (const table of new Set([...order, ...this.#rows.keys()])) {
      if (table === candidates) for (const rows of byColumnsGiven(table, this.records)) await addRecords(scope, rows);
      else for (const rows of byColumnsGiven(table, this.rowsOf(table))) await insertRows(scope.db, table, rows);
    }
    await this.lives.live(scope);
  }

  between(min: number, max: number): number {
    this.#seed = (this.#seed * 48_271) % 2_147_483_647;
    return min + (this.#seed % (max - min + 1));
  }

  chance(percent: number): boolean {
    return this.between(1, 100) <= percent;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  some<Item>(items: readonly Item[], count: number): Item[] {
    const left = [...items];
    return Array.from({ length: count }).flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }

  /** Days from today, as YYYY-MM-DD. */
  date(days: number): string {
    return addDays(dateIn(this.now, DEFAULT_TIME_ZONE), days);
  }

  /** Some time in an American working day, `days` from today. */
  moment(days: number): Date {
    return new Date(Date.parse(this.date(days)) + 14 * HOUR_MS + this.between(0, 7 * HOUR_MS));
  }
}
