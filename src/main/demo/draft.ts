import { randomUUID } from "node:crypto";
import { getTableColumns } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { insertRows } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { DAY_MS, HOUR_MS } from "~/platform/time";

/** A bulk insert names the same columns for every row, so rows that leave different ones to their defaults go apart. */
function byColumnsGiven(table: PgTable, rows: object[]): object[][] {
  const columns = Object.entries(getTableColumns(table));
  const groups = new Map<string, object[]>();
  for (const row of rows) {
    const given: Record<string, unknown> = {};
    let names = "";
    for (const [name, { hasDefault, generated }] of columns) {
      const value = Reflect.get(row, name);
      if (value === undefined && (hasDefault || generated)) continue;
      given[name] = value;
      names += name;
    }
    const group = groups.get(names) ?? [];
    groups.set(names, group);
    group.push(given);
  }
  return [...groups.values()];
}

/** Collects fictitious rows, to be inserted a table at a time. Its choices are seeded, so every demo has the same people. */
export class Draft {
  readonly now: Date;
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
  async insert(db: Database, order: PgTable[]): Promise<void> {
    const tables = [...this.#rows.keys()];
    const ordered = [...order, ...tables.filter((table) => !order.includes(table))];
    for (const table of ordered) {
      for (const rows of byColumnsGiven(table, this.rowsOf(table))) await insertRows(db, table, rows);
    }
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
    return new Date(this.now.getTime() + days * DAY_MS).toISOString().slice(0, 10);
  }

  /** Some time in an American working day, `days` from today. */
  moment(days: number): Date {
    return new Date(Date.parse(this.date(days)) + 14 * HOUR_MS + this.between(0, 7 * HOUR_MS));
  }
}
