import { asc, desc, eq, getTableColumns, type SQL } from "drizzle-orm";
import { funder, funderInput, funderLinkInput, type Grant, grantTerms, targets } from "~/features/funders/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { upsertRow } from "~/platform/server/database/rows";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict, found, invalid } from "~/platform/server/errors";
import { refuseIfHeld } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { randomToken } from "~/platform/server/tokens";
import { fold } from "~/platform/sheet-values";
import { funders, fundingGrants, grantCharges, sentReports } from "./tables";

/** Whatever changes a funder or a grant, or hangs something on one, takes its turn. */
export const lockGrants = (scope: TransactionScope): Promise<void> => lockForEdit(scope, "grants");

export function readGrants({ db }: Scope, which?: SQL): Promise<Grant[]> {
  return db
    .select({ ...getTableColumns(fundingGrants), funder: funders.name })
    .from(fundingGrants)
    .innerJoin(funders, eq(funders.id, fundingGrants.funderId))
    .where(which)
    .orderBy(desc(fundingGrants.endsOn), asc(fundingGrants.name));
}

export const findGrant = async (scope: Scope, id: string): Promise<Grant> =>
  found(await readGrants(scope, eq(fundingGrants.id, id)));

const findFunder = async ({ db }: Scope, id: string): Promise<typeof funders.$inferSelect> =>
  found(await db.select().from(funders).where(eq(funders.id, id)));

/** A spreadsheet names a grant however it is spelled, so names must differ by more than that. */
function checkName(all: { id: string; name: string }[], name: string, id: string | undefined): void {
  const twin = all.find((other) => other.id !== id && (fold(other.name) || other.name) === (fold(name) || name));
  if (twin) throw conflict(`“${twin.name}” is on record already.`, "name");
}

export const listFunders = procedure({
  access: ["funders.manage"],
  route: "GET /funders",
  summary: "List the funders with their grants",
})
  .output(listOf(funder))
  .handler(async ({ context }) => {
    const grants = await readGrants(context);
    const items = (await context.db.select().from(funders).orderBy(funders.name)).map(({ token, ...row }) => ({
      ...row,
      url: token && `${context.services.config.publicUrl}/funder/${token}`,
      grants: grants.filter(({ funderId }) => funderId === row.id),
    }));
    return { items, total: items.length };
  });

export const saveFunder = procedure({
  access: ["funders.manage"],
  route: "POST /funders",
  summary: "Add or rename a funder",
  audit: "funder.saved",
})
  .input(funderInput)
  .output(byId)
  .handler(async ({ input: { id, name }, context }) => {
    await lockGrants(context);
    if (id) await findFunder(context, id);
    checkName(await context.db.select().from(funders), name, id);
    const saved = await upsertRow(context.db, funders, [funders.id], { id, name });
    context.about({ targetId: saved.id });
    return saved;
  });

export const deleteFunder = procedure({
  access: ["funders.manage"],
  route: "DELETE /funders/{id}",
  summary: "Delete a funder that has no grant",
  audit: "funder.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    await lockGrants(context);
    context.about({ targetId: (await findFunder(context, id)).id });
    if (await context.db.$count(fundingGrants, eq(fundingGrants.funderId, id)))
      throw conflict("Delete its grants first.");
    await context.db.delete(funders).where(eq(funders.id, id));
    return DONE;
  });

export const setFunderLink = procedure({
  access: ["funders.manage"],
  route: "PUT /funders/{id}/link",
  summary: "Give a funder a link to its sent reports, or end it. An ended link never works again",
  audit: "funder.link_set",
})
  .input(funderLinkInput)
  .output(done)
  .handler(async ({ input: { id, enabled }, context }) => {
    await lockGrants(context);
    const { token } = await findFunder(context, id);
    context.about({ targetId: id });
    await context.db
      .update(funders)
      .set({ token: enabled ? (token ?? randomToken()) : null })
      .where(eq(funders.id, id));
    return DONE;
  });

export const saveGrant = procedure({
  access: ["funders.manage"],
  route: "POST /grants",
  summary: "Add or change a funder's grant, with its dates and targets",
  audit: "grant.saved",
})
  .input(grantTerms)
  .output(byId)
  .handler(async ({ input, context }) => {
    await lockGrants(context);
    const stored = input.id ? await findGrant(context, input.id) : undefined;
    const unset = Object.fromEntries(Object.keys(targets.shape).map((name) => [name, null]));
    const edit = mergeEdit(input, stored && { ...stored, ...unset, ...stored.targets }, {
      startsOn: "first day",
      endsOn: "last day",
    });
    const { id, name, startsOn, endsOn, reportDueOn = null } = edit;
    const { id: funderId } = await findFunder(context, edit.funderId);
    if (stored && stored.funderId !== funderId) throw conflict("A grant stays with its funder.", "funderId");
    if (endsOn < startsOn) throw invalid("endsOn", "The last day must not be before the first.");
    checkName(await readGrants(context), name, id);
    const row = { id, funderId, name, startsOn, endsOn, reportDueOn, targets: targets.parse(edit) };
    const saved = await upsertRow(context.db, fundingGrants, [fundingGrants.id], row);
    context.about({ targetId: saved.id });
    return saved;
  });

export const deleteGrant = procedure({
  access: ["funders.manage"],
  route: "DELETE /grants/{id}",
  summary: "Delete a grant with its charges, unless a report on it was sent",
  audit: "grant.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    await lockGrants(context);
    context.about({ targetId: (await findGrant(context, id)).id });
    if (await context.db.$count(sentReports, eq(sentReports.grantId, id)))
      throw conflict("A report on it was sent, so it stays on record.");
    for (const person of await context.db
      .selectDistinct({ candidateId: grantCharges.candidateId })
      .from(grantCharges)
      .where(eq(grantCharges.grantId, id)))
      await refuseIfHeld(context, person);
    await context.db.delete(fundingGrants).where(eq(fundingGrants.id, id));
    return DONE;
  });
