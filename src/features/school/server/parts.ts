import * as z from "zod";
import { PART_LABELS } from "~/features/school/part-labels";
import { type PartState, partInput, partState } from "~/features/school/setting-schemas";
import { DONE, done } from "~/platform/fields";
import { PARTS, type Part, uses } from "~/platform/parts";
import { inTransaction, type Scope, type TransactionScope } from "~/platform/server/context";
import { lockForEdit } from "~/platform/server/edits";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";

// Switching a part off hides it. For staff its pages and procedures still answer, so no program and no link breaks.

async function hasRecords(scope: Scope, part: Part): Promise<boolean> {
  for (const { parts } of scope.services.features) if (await parts?.[part]?.(scope)) return true;
  return false;
}

export async function takeIntoUse(scope: TransactionScope, part: Part): Promise<void> {
  await lockForEdit(scope, "settings");
  const { unusedParts } = await readSettings(scope.db);
  if (unusedParts.includes(part))
    await saveSettings(scope.db, { unusedParts: unusedParts.filter((one) => one !== part) });
}

/** Records can also arrive by the API, a sheet or a stale tab, and none may stay out of sight. */
export async function showPartsWithRecords(scope: Scope): Promise<void> {
  for (const part of (await readSettings(scope.db)).unusedParts)
    if (await hasRecords(scope, part)) await inTransaction(scope, (inner) => takeIntoUse(inner, part));
}

export const listParts = procedure({
  access: ["school.manage"],
  route: "GET /settings/parts",
  summary: "The parts that a school can do without, and which it uses",
})
  .output(z.object({ items: z.array(partState) }))
  .handler(async ({ context }) => {
    const settings = await readSettings(context.db);
    const items: PartState[] = [];
    for (const part of PARTS)
      items.push({ part, used: uses(settings, part), hasRecords: await hasRecords(context, part) });
    return { items };
  });

export const setPart = procedure({
  access: ["school.manage"],
  route: "PUT /settings/parts/{part}",
  summary: "Show a part, or hide one that holds no records",
  audit: "settings.changed",
})
  .input(partInput)
  .output(done)
  .handler(async ({ input: { part, used }, context }) => {
    await lockForEdit(context, "settings");
    const { name, kept } = PART_LABELS[part];
    if (!used && (await hasRecords(context, part))) throw conflict(`${name} has to stay on: ${kept}`);
    const settings = await readSettings(context.db);
    const unusedParts = PARTS.filter((one) => !(one === part ? used : uses(settings, one)));
    await saveSettings(context.db, { unusedParts, partsChosen: true });
    return DONE;
  });
