import { eq, TransactionRollbackError } from "drizzle-orm";
import { lockAccounts } from "~/features/accounts/server/account-writes";
import { visibleCandidate } from "~/features/candidates/server/access";
import { asOneChange } from "~/features/candidates/server/life/changes";
import { holdPeople, lockCandidate } from "~/features/candidates/server/locks";
import type { Records } from "~/features/candidates/server/merge/accounts";
import { joinRecords, noteMerge } from "~/features/candidates/server/merge/record";
import { candidates } from "~/features/candidates/server/tables";
import { type MergePreview, mergeInput, mergePreview, pairInput, type RecordFacts } from "~/features/records/schemas";
import { mailToNewAddress, recallMail } from "~/features/records/server/recalled-mail";
import { byId } from "~/platform/fields";
import type { ActorTransaction, TransactionScope } from "~/platform/server/context";
import { inTransaction, type Scope } from "~/platform/server/context";
import { conflict, invalid } from "~/platform/server/errors";
import { personalTables } from "~/platform/server/feature";
import { repoint } from "~/platform/server/merging";
import { procedure } from "~/platform/server/procedure";
import type { Merging } from "~/platform/server/table-rules";
import { hashToken } from "~/platform/server/tokens";
import { factsOf, SINGLE_FACTS } from "./facts";

async function lockPair(scope: ActorTransaction, id: string, otherId: string): Promise<Records> {
  await holdPeople(scope, [id, otherId]);
  const lock = (which: string) => lockCandidate(scope, visibleCandidate(scope.actor, which));
  const pair = { kept: await lock(id), other: await lock(otherId) };
  if (pair.kept.id === pair.other.id) throw invalid("otherId", "Please choose two different records.");
  await lockAccounts(
    scope,
    [pair.kept.userId, pair.other.userId].flatMap((userId) => userId ?? []),
  );
  return pair;
}

const mergeRules = (scope: Scope): Merging[] => personalTables(scope).flatMap(({ merge }) => merge ?? []);

async function applyRules(scope: TransactionScope, pair: Records): Promise<Pick<MergePreview, "moves" | "notes">> {
  const notes = [];
  for (const { settle } of mergeRules(scope)) notes.push(...((await settle?.(scope, pair)) ?? []));
  const moves = [];
  for (const { by, label } of mergeRules(scope)) {
    const count = by ? await repoint(scope, by, pair.other.id, pair.kept.id) : 0;
    if (label && count > 0) moves.push({ label, count });
  }
  return { moves, notes: [...notes, ...(await joinRecords(scope, pair))] };
}

function whatGaveWay(other: RecordFacts, result: RecordFacts): string[] {
  const lost = SINGLE_FACTS.filter((fact) => other.facts[fact] && other.facts[fact] !== result.facts[fact]);
  return lost.map((fact) => `${fact} of that record: ${other.facts[fact]}`);
}

/** Merges, unless something stands in the way, and reports on it. The caller commits that or rolls it back. */
async function merge(scope: ActorTransaction, id: string, otherId: string): Promise<Omit<MergePreview, "version">> {
  const pair = await lockPair(scope, id, otherId);
  const before = { kept: await factsOf(scope, pair.kept), other: await factsOf(scope, pair.other) };
  const obstacles = [];
  for (const rule of mergeRules(scope)) obstacles.push(...((await rule.obstacles?.(scope, pair)) ?? []));
  if (obstacles.length > 0) return { ...before, obstacles, result: null, moves: [], notes: [] };

  const recalled = await recallMail(scope, pair.other, "merged");
  const { moves, notes } = await asOneChange(scope, () => applyRules(scope, pair));

  const survivor = await lockCandidate(scope, eq(candidates.id, id));
  const result = await factsOf(scope, survivor);
  await noteMerge(scope, id, before.other.name, [...whatGaveWay(before.other, result), ...notes]);
  await mailToNewAddress(scope, survivor, recalled, pair.other.userId !== null);
  return { ...before, obstacles, result, moves, notes };
}

const versionOf = (report: Omit<MergePreview, "version">): string => hashToken(JSON.stringify(report));

export const previewMerge = procedure({
  access: ["people.import"],
  route: "GET /candidates/{id}/merges/{otherId}",
  summary: "See what merging another record into this one would do",
})
  .input(pairInput)
  .output(mergePreview)
  .handler(async ({ input: { id, otherId }, context }) => {
    // The preview is the merge itself, rolled back, so the two cannot disagree.
    const rehearsal = await inTransaction(context, async (scope) => {
      throw new Rehearsed(await merge(scope, id, otherId));
    }).catch((thrown: unknown) => {
      if (thrown instanceof Rehearsed) return thrown.report;
      throw thrown;
    });
    return { ...rehearsal, version: versionOf(rehearsal) };
  });

class Rehearsed extends TransactionRollbackError {
  readonly report: Omit<MergePreview, "version">;

  constructor(report: Omit<MergePreview, "version">) {
    super();
    this.report = report;
  }
}

export const mergeCandidates = procedure({
  access: ["people.import"],
  route: "POST /candidates/{id}/merges/{otherId}",
  summary: "Merge another record into this one, as previewed; the other is gone afterwards",
  audit: "candidate.merged",
})
  .input(mergeInput)
  .output(byId)
  .handler(async ({ input: { id, otherId, version }, context }) => {
    const report = await merge(context, id, otherId);
    if (report.obstacles.length > 0) throw conflict(report.obstacles.join(" "));
    if (versionOf(report) !== version) {
      throw conflict("One of the records has changed since this preview. Nothing was merged. Please look at it again.");
    }
    context.about({ candidateId: id, targetId: otherId });
    return { id };
  });
