import type { SQL } from "drizzle-orm";
import { is, sql } from "drizzle-orm";
import { type PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { HISTORY_TURNS, HistoryEntry } from "~/platform/history";
import type { Permission } from "~/platform/permissions";
import type { Scope, TransactionScope } from "./context";
import type { Database } from "./database/connection";
import type { Say } from "./merging";
import type { AddressMove, Finder, Person } from "./person-rows";
import { rowsOf } from "./person-rows";

// What becomes of a table's rows over a person's life. Privacy, records and the history walk these.

type Row<Table extends PgTable> = Table["$inferSelect"];

type Key<Table extends PgTable> = keyof Row<Table> & string;

export const KEPT: unique symbol = Symbol("kept");

/** The value that an erasure leaves in a column. A function is given the time. */
type Remains<Value> = typeof KEPT | Value | ((now: Date) => Value);

type Erasure<Table extends PgTable> =
  | "delete"
  /** A foreign key deletes the rows along with those of that table. */
  | { goesWith: PgTable }
  /** The rows stay for counting, without what could tell who it was. */
  | { leaves: { [Name in Key<Table>]: Remains<Row<Table>[Name]> } }
  | { by(scope: TransactionScope, person: Person): Promise<unknown> };

/** The school's copy of a download also has what its writers were promised that the person would not see. */
/** "sealed" is a person's own, where staff could have asked for it in their name. */
export type Copy = "own" | "sealed" | "school";

/** A confidential column is in the school's copy only, and a private one in their own. An id may be replaced by the name of the row that it points at. */
export type Exposure = "shown" | "confidential" | "private" | "withheld" | { as: string; name: PgColumn };

type Download<Table extends PgTable> =
  | {
      file: string;
      columns: Record<Key<Table>, Exposure>;
      rows?(person: Person, scope: Scope, copy: Copy): SQL | undefined;
    }
  | { file: string; read(scope: Scope, person: Person, copy: Copy): Promise<object[]> }
  | { leftOutBecause: string };

export interface Merging {
  /** Whatever `settle` leaves of the other record's rows is moved by this column. */
  by: PgColumn | null;
  /** What the preview calls the rows that move. Without one they are not counted. */
  label?: string;
  /** Why the two cannot be merged as they stand. Every table is asked before any is changed. */
  obstacles?: Say;
  /** Makes room where the two records' rows cannot both stand, and says how. It runs before any row moves. */
  settle?: Say;
}

/** A column that names somebody, and by what. */
type Naming = [PgColumn, keyof Person];

/** What shows a person to be still around, so that no retention period takes them. */
interface Activity {
  of: Naming;
  /** For rows that may name them in another way. */
  alsoOf?: Naming;
  times: PgColumn[];
  /** Calendar dates, which count in every row. */
  days?: PgColumn[];
  /** Leaves out rows that are dated by when the school wrote them down, as an import's are. */
  only?: SQL;
  /** Rows that count whatever their age. */
  ongoing?(now: Date, today: string): SQL | undefined;
}

export interface HistorySource {
  turn: (typeof HISTORY_TURNS)[number];
  /** Staff without it are not shown these entries. */
  needs: Permission;
  read(db: Database, person: Person, timeZone: string): Promise<HistoryEntry[]>;
}

/** For rows that a retention period of their own deletes. */
export interface Expiry {
  period: "inbox" | "mail" | "audit";
  id: PgColumn;
  since: PgColumn;
  only?: SQL;
  /** A legal hold on any of these keeps the row. */
  about: Naming[];
  /** In place of a plain delete. */
  remove?(scope: Scope, which: SQL): Promise<void>;
}

interface Decisions<Table extends PgTable> {
  /** Without it, the rows that name the person by `candidateId`, `userId` or `email`. */
  rows?: Finder;
  /** Runs just before their rows are erased. Later features have erased theirs by then. */
  beforeErasure?(scope: TransactionScope, person: Person): Promise<unknown>;
  erase: Erasure<Table>;
  download: Download<Table>;
  /** The ids of the stored files that belong in their download. */
  files?(person: Person): SQL;
  /** The ids, as text, of their files that are in the school's copy only. */
  confidentialFiles?(person: Person): SQL;
  /** Null for rows that go where their account, address or parent row goes. */
  merge: Merging | null;
  followAddress?(scope: TransactionScope, move: AddressMove): Promise<unknown>;
  activity: Activity | null;
  history: HistorySource | null;
  expiry?: Expiry;
}

interface Impersonal {
  aboutNobody: string;
}

export type PersonalRule = Decisions<PgTable> & { table: PgTable };

export type TableRule = PersonalRule | (Impersonal & { table: PgTable });

type RulesOf<Module> = {
  [Name in keyof Module as Module[Name] extends PgTable ? Name : never]: Module[Name] extends PgTable
    ? Decisions<Module[Name]> | Impersonal
    : never;
};

/** Takes a whole `tables.ts`, so that a table or a column without a decision does not compile. Erasure keeps this order. */
export function rulesFor<Module extends object>(tables: Module, rules: NoInfer<RulesOf<Module>>): TableRule[] {
  return Object.entries<Decisions<PgTable> | Impersonal>(rules).flatMap(([name, rule]) => {
    const table = Reflect.get(tables, name);
    return is(table, PgTable) ? [{ ...rule, table }] : [];
  });
}

export function rowsUnder({ table, rows }: PersonalRule, person: Person, scope: Scope): SQL {
  return (rows ? rows(person, scope) : rowsOf(table, person)) ?? sql`false`;
}

export const ABOUT_THE_SCHOOL: Impersonal = { aboutNobody: "about the school or its partners" };

/** Says nothing of a person's doings that another table does not. */
export const NO_TRACE = { activity: null, history: null } as const;

/** For rows that are erased and merged along with those of another table. */
export function partOf(goesWith: PgTable): { erase: { goesWith: PgTable }; merge: null } & typeof NO_TRACE {
  return { erase: { goesWith }, merge: null, ...NO_TRACE };
}

function every<const Value>(value: Value): <const Name extends string>(...names: Name[]) => Record<Name, Value> {
  return (...names) => Object.fromEntries(names.map((name) => [name, value])) as Record<(typeof names)[number], Value>;
}

type Columns<Value> = <const Name extends string>(...names: Name[]) => Record<Name, Value>;

export const shown: Columns<"shown"> = every("shown");

export const withheld: Columns<"withheld"> = every("withheld");

export const kept: Columns<typeof KEPT> = every(KEPT);

export const emptied: Columns<null> = every(null);
