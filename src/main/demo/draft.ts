import { randomUUID } from "node:crypto";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Database } from "~/platform/server/database/connection";
import { DAY_MS, HOUR_MS } from "~/platform/time";

const ROWS_PER_INSERT = 500;

/** Collects fictitious rows, to be inserted a table at a time. Its choices are seeded, so every demo has the same people. */
export class Draft {
  readonly now: Date;
  readonly #rows = new Map<PgTable, object[]>();
  #seed = 27;

  constructor(now: Date) {
    this.now = now;
  }

  add<Table extends PgTable>(table: Table, ...rows: Table["$inferInsert"][]): void {
    this.#rows.set(table, [...(this.#rows.get(table) ?? []), ...rows]);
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
      const rows = this.#rows.get(table) ?? [];
      for (let from = 0; from < rows.length; from += ROWS_PER_INSERT) {
        await db.insert(table).values(rows.slice(from, from + ROWS_PER_INSERT));
      }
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
