import { and, eq } from "drizzle-orm";
import { lockAccounts } from "~/features/accounts/server/account-writes";
import { visibleCandidate } from "~/features/candidates/server/access";
import { personOf } from "~/features/candidates/server/addresses";
import { asOneChange, noteChange } from "~/features/candidates/server/life/changes";
import { lockCandidate } from "~/features/candidates/server/locks";
import { byId, DONE, done } from "~/platform/fields";
import type { TransactionScope } from "~/platform/server/context";
import { personalTables } from "~/platform/server/feature";
import { refuseIfHeld } from "~/platform/server/holds";
import { speechFor } from "~/platform/server/mail/outbox";
import type { Person } from "~/platform/server/person-rows";
import { procedure } from "~/platform/server/procedure";
import type { PersonalRule } from "~/platform/server/table-rules";
import { KEPT, rowsUnder } from "~/platform/server/table-rules";
import { mailErased } from "./mail";
import { hasRecord } from "./person";
import { erasureRequests } from "./tables";

async function eraseRows(scope: TransactionScope, rule: PersonalRule, person: Person): Promise<unknown> {
  const { table, erase } = rule;
  await rule.beforeErasure?.(scope, person);
  if (erase === "delete") return scope.db.delete(table).where(rowsUnder(rule, person, scope));
  if ("by" in erase) return erase.by(scope, person);
  if ("goesWith" in erase) return undefined;
  const blanks = Object.entries(erase.leaves).flatMap(([name, remains]) =>
    remains === KEPT ? [] : [[name, typeof remains === "function" ? remains(scope.now) : remains]],
  );
  if (blanks.length === 0) return undefined;
  return scope.db
    .update(table)
    .set(Object.fromEntries(blanks))
    .where(rowsUnder(rule, person, scope));
}

/** Every erasure goes through here, with the person's record locked. Whoever asked for it is told. */
export async function erasePerson(scope: TransactionScope, person: Person): Promise<void> {
  await refuseIfHeld(scope, { candidateId: person.candidateId });
  const { rowCount: asked } = await scope.db
    .update(erasureRequests)
    .set({ state: "erased", closedAt: scope.now })
    .where(and(eq(erasureRequests.email, person.email), eq(erasureRequests.state, "open")));
  const reader = asked && (await speechFor(scope, { to: person.email }));
  await asOneChange(scope, async () => {
    if (person.userId) await lockAccounts(scope, [person.userId]);
    // Last feature first, since a later one's rows point at an earlier one's.
    for (const rule of personalTables(scope, "reversed")) await eraseRows(scope, rule, person);
    if (hasRecord(person)) await noteChange(scope, "identity", [person.candidateId]);
  });
  if (reader) await mailErased(scope, person.email, reader.language);
}

export const eraseCandidate = procedure({
  access: ["privacy.manage"],
  route: "DELETE /candidates/{id}",
  summary: "Erase a candidate's personal data; anonymous stage events and the books stay. 409 under a legal hold",
  audit: "candidate.erased",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    const candidate = await lockCandidate(context, visibleCandidate(context.actor, input.id));
    context.about({ candidateId: candidate.id });
    await erasePerson(context, personOf(candidate));
    return DONE;
  });
