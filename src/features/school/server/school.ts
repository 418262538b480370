import { COMMON_LISTS } from "~/platform/choices";
import { paletteOf } from "~/platform/palette";
import { school } from "~/platform/schemas";
import { offeredLanguages } from "~/platform/server/language/speaking";
import { procedure } from "~/platform/server/procedure";
import { countryOf, readSettings } from "~/platform/server/settings";
import { languageName } from "~/platform/speech";

export const getSchool = procedure({
  access: "anyone",
  route: "GET /school",
  summary: "The school's name, address, zone, look and contact details",
})
  .output(school)
  .handler(async ({ context: { db, services } }) => {
    const settings = await readSettings(db);
    const { schoolName, logoImageId, lists } = settings;
    return {
      ...settings,
      name: schoolName,
      country: countryOf(settings),
      languages: offeredLanguages(services, settings).map((tag) => ({ tag, name: languageName(tag) })),
      lists: Object.fromEntries(COMMON_LISTS.map((name) => [name, lists[name]])),
      url: services.config.publicUrl,
      demo: services.demo,
      staffSignIn: services.config.oidc?.name ?? null,
      palette: paletteOf(settings.brandColor),
      logoImageId: logoImageId || null,
    };
  });
