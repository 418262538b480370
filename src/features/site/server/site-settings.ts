import { hiddenPagesInput, siteSettingsInput } from "~/features/site/schemas";
import { DONE, done } from "~/platform/fields";
import { procedure } from "~/platform/server/procedure";
import { saveSettings } from "~/platform/server/settings";
import { requireImage } from "./images";

export const saveSiteSettings = procedure({
  access: ["admin"],
  route: "PUT /school",
  summary: "Replace the school's name, zone, look and contact details",
  audit: "school.edited",
})
  .input(siteSettingsInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await requireImage(context, input.logoImageId, "logoImageId");
    await saveSettings(context.db, { ...input, logoImageId: input.logoImageId ?? "" });
    return DONE;
  });

export const hidePages = procedure({
  access: ["admin"],
  route: "PUT /site/hidden-pages",
  summary: "Say which of the optional public pages are taken off the site",
  audit: "school.edited",
})
  .input(hiddenPagesInput)
  .output(done)
  .handler(({ input, context }) => saveSettings(context.db, input).then(() => DONE));
