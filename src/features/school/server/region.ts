import { sql } from "drizzle-orm";
import { regionInput } from "~/features/school/setting-schemas";
import { DONE, done } from "~/platform/fields";
import { decimalsOf } from "~/platform/money";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict } from "~/platform/server/errors";
import { ask } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { countryOf, readSettings, saveSettings } from "~/platform/server/settings";
import { programmes } from "./tables";

declare module "~/platform/server/events" {
  interface Questions {
    /** Whether any amount of money is on record. */
    holdsMoney(asked: object): boolean;
  }
}

export const setRegion = procedure({
  access: ["school.manage"],
  route: "PUT /settings/region",
  summary: "Set the school's country, currency and first day of the week",
  audit: "settings.changed",
})
  .input(regionInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockForEdit(context, "settings");
    const stored = await readSettings(context.db);
    const edit = mergeEdit(input, { ...stored, country: countryOf(stored) });
    if (edit.currency !== stored.currency && (await ask(context, "holdsMoney", {})).includes(true))
      throw conflict(`Payments or pay are on record in ${stored.currency}, so the currency has to stay.`, "currency");
    // Prices keep their figures, in a currency that may have other decimals.
    const factor = 10 ** (decimalsOf(edit.currency) - decimalsOf(stored.currency));
    if (factor !== 1)
      await context.db
        .update(programmes)
        .set({ priceCents: sql`least(round(${programmes.priceCents} * ${factor}::numeric), 2000000000)` });
    await saveSettings(context.db, { ...edit, feeCents: Math.round(stored.feeCents * factor) });
    return DONE;
  });
