import { holdPeople } from "~/features/candidates/server/locks";
import type { TransactionScope } from "~/platform/server/context";
import { publish } from "~/platform/server/events";

export type Aspect =
  "identity" | "results" | "admission" | "stage" | "seats" | "consents" | "listing" | "grades" | "hiring";

declare module "~/platform/server/events" {
  interface Events {
    /** Its handlers recompute every copy, whatever the aspects, and tell the connectors. The people are locked. */
    peopleChanged: {
      ids: string[];
      aspects: ReadonlySet<Aspect>;
      /** Those in which a seat came free, or somebody began to wait for one. */
      cohortIds: string[];
    };
  }
}

interface Pending {
  ids: Set<string>;
  aspects: Set<Aspect>;
  cohortIds: Set<string>;
}

const nothingPending = (): Pending => ({ ids: new Set(), aspects: new Set(), cohortIds: new Set() });

const pendingIn = new WeakMap<object, Pending>();

/** The verbs inside publish one event, at the end. Until then the copies are as they were. */
export async function asOneChange<Result>(scope: TransactionScope, work: () => Promise<Result>): Promise<Result> {
  const { transaction } = scope;
  if (pendingIn.has(transaction)) return work();
  pendingIn.set(transaction, nothingPending());
  try {
    const result = await work();
    // A handler may itself call a verb, which makes another round.
    for (let due = pendingIn.get(transaction); due?.ids.size; due = pendingIn.get(transaction)) {
      pendingIn.set(transaction, nothingPending());
      await publish(scope, "peopleChanged", { ids: [...due.ids], aspects: due.aspects, cohortIds: [...due.cohortIds] });
    }
    return result;
  } finally {
    pendingIn.delete(transaction);
  }
}

/** How every verb ends. */
export function noteChange(
  scope: TransactionScope,
  aspect: Aspect,
  ids: string[],
  cohortIds: string[] = [],
): Promise<void> {
  return asOneChange(scope, async () => {
    await holdPeople(scope, ids);
    const pending = pendingIn.get(scope.transaction);
    if (!pending || ids.length === 0) return;
    pending.aspects.add(aspect);
    for (const id of ids) pending.ids.add(id);
    for (const id of cohortIds) pending.cohortIds.add(id);
  });
}
