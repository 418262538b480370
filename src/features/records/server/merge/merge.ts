import { eq, TransactionRollbackError } from "drizzle-orm";
import { lockCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { type MergePreview, mergeInput, mergePreview, pairInput, type RecordFacts } from "~/features/records/schemas";
import { mailToNewAddress, recallMail } from "~/features/records/server/recalled-mail";
import { merges } from "~/features/records/server/tables";
import { syncWithMoodle } from "~/features/training/server/moodle/sync";
import { byId } from "~/platform/fields";
import { type ActorScope, inTransaction, type Scope } from "~/platform/server/context";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { hashToken } from "~/platform/server/tokens";
import { mergeAccounts } from "./accounts";
import { factsOf, SINGLE_FACTS } from "./facts";
import { narrowConsent, replaceRecords } from "./record";
import { repoint } from "./repeats";
import type { Pair } from "./rule";
import { MERGE_RULES } from "./rules";
import { refreshStanding } from "./standing";

/** In the order of their ids, so that two merges cannot wait for each other. */
async function lockPair(scope: ActorScope, id: string, otherId: string): Promise<Pair> {
  const lock = (which: string) => lockCandidate(scope, visibleCandidate(scope.actor, which));
  for (const which of [id, otherId].sort()) await lock(which);
  const pair = { kept: await lock(id), other: await lock(otherId) };
  if (pair.kept.id === pair.other.id) throw invalid("otherId", "Please choose two different records.");
  return pair;
}

async function applyRules(scope: Scope, pair: Pair): Promise<Pick<MergePreview, "moves" | "notes">> {
  const moves = [];
  const notes = [];
  for (const { column, label, settle } of MERGE_RULES) {
    notes.push(...((await settle?.(scope, pair)) ?? []));
    const count = column ? await repoint(scope, column, pair.other.id, pair.kept.id) : 0;
    if (label && count > 0) moves.push({ label, count });
  }
  return { moves, notes };
}

function whatGaveWay(other: RecordFacts, result: RecordFacts): string[] {
  const lost = SINGLE_FACTS.filter((fact) => other.facts[fact] && other.facts[fact] !== result.facts[fact]);
  return lost.map((fact) => `${fact} of that record: ${other.facts[fact]}`);
}

/** Merges, unless something stands in the way, and reports on it. The caller commits that or rolls it back. */
async function merge(scope: ActorScope, id: string, otherId: string): Promise<Omit<MergePreview, "version">> {
  const pair = await lockPair(scope, id, otherId);
  const before = { kept: await factsOf(scope, pair.kept), other: await factsOf(scope, pair.other) };
  const obstacles = [];
  for (const rule of MERGE_RULES) obstacles.push(...((await rule.obstacles?.(scope, pair)) ?? []));
  if (obstacles.length > 0) return { ...before, obstacles, result: null, moves: [], notes: [] };

  const recalled = await recallMail(scope, pair.other);
  const { moves, notes } = await applyRules(scope, pair);
  const account = await mergeAccounts(scope, pair);
  await replaceRecords(scope, pair, account.userId);
  notes.push(...account.notes, ...(await narrowConsent(scope, pair)));
  await refreshStanding(scope, pair);

  const survivor = await lockCandidate(scope, eq(candidates.id, id));
  const result = await factsOf(scope, survivor);
  const history = [...whatGaveWay(before.other, result), ...notes];
  await scope.db.insert(merges).values({ candidateId: id, name: before.other.name, notes: history, at: scope.now });
  await syncWithMoodle(scope, [id]);
  await mailToNewAddress(scope, survivor, recalled, pair.other.userId !== null);
  return { ...before, obstacles, result, moves, notes };
}

const versionOf = (report: Omit<MergePreview, "version">): string => hashToken(JSON.stringify(report));

export const previewMerge = procedure({
  access: ["admin"],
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
  access: ["admin"],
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
