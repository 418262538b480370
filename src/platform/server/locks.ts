import type { TransactionScope } from "./context";

/** Rows are locked in this order and no other, so that two transactions cannot wait for each other. */
const LOCK_ORDER = ["person", "account", "cohort"] as const;

type Lockable = (typeof LOCK_ORDER)[number];

const heldBy = new WeakMap<object, Record<Lockable, Set<string>>>();

function heldIn({ transaction }: TransactionScope): Record<Lockable, Set<string>> {
  const held = heldBy.get(transaction) ?? { person: new Set(), account: new Set(), cohort: new Set() };
  heldBy.set(transaction, held);
  return held;
}

export function notYetLocked(scope: TransactionScope, kind: Lockable, ids: string[]): string[] {
  const held = heldIn(scope)[kind];
  return [...new Set(ids)].filter((id) => !held.has(id));
}

/** Nobody else can see a new row before this transaction commits, which is as good as a lock and has no turn. */
export function noteCreated(scope: TransactionScope, kind: Lockable, ids: string[]): void {
  const held = heldIn(scope)[kind];
  for (const id of ids) held.add(id);
}

/** A lock out of turn fails at once, in any test that reaches it, where a deadlock would wait for a busy day. */
export function noteLocked(scope: TransactionScope, kind: Lockable, rows: { id: string }[]): void {
  const ids = rows.map(({ id }) => id);
  const fresh = notYetLocked(scope, kind, ids);
  const later = LOCK_ORDER.slice(LOCK_ORDER.indexOf(kind) + 1).find((other) => heldIn(scope)[other].size > 0);
  if (later && fresh.length > 0) throw new Error(`Locks go by ${LOCK_ORDER.join(", ")}: ${kind} came after ${later}.`);
  noteCreated(scope, kind, fresh);
}
