import { hiddenPagesInput, siteSettingsInput } from "~/features/site/schemas";
import { DONE, done } from "~/platform/fields";
import { pageName } from "~/platform/navigation";
import { editSettings, lockForEdit, mergeEdit } from "~/platform/server/edits";
import { invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { requireImage } from "./images";
import { sitePages } from "./tables";

export const saveSiteSettings = procedure({
  access: ["website.manage"],
  route: "PUT /school",
  summary: "Replace the school's name, zone, look and contact details",
  audit: "school.edited",
})
  .input(siteSettingsInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockForEdit(context, "settings");
    const edit = mergeEdit(input, await readSettings(context.db), {
      social: "social links",
      contact: "contact details",
      logoHasName: "logo",
    });
    await requireImage(context, edit.logoImageId || undefined, "logoImageId");
    await saveSettings(context.db, { ...edit, logoImageId: edit.logoImageId ?? "" });
    return DONE;
  });

export const hidePages = procedure({
  access: ["website.manage"],
  route: "PUT /site/hidden-pages",
  summary: "Say which pages are taken off the site",
  audit: "school.edited",
})
  .input(hiddenPagesInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const names = (await context.db.select().from(sitePages)).map(({ path }) => pageName(path));
    const unknown = input.hiddenPages.find((name) => !names.includes(name));
    if (unknown) throw invalid("hiddenPages", `The site has no page /${unknown}.`);
    return editSettings(context, input);
  });
