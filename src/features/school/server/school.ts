import { eq } from "drizzle-orm";
import { programmePath } from "~/features/school/labels";
import { COMMON_LISTS } from "~/platform/choices";
import type { SiteNavigation } from "~/platform/navigation";
import { pageName } from "~/platform/navigation";
import { paletteOf } from "~/platform/palette";
import { school } from "~/platform/schemas";
import type { Database } from "~/platform/server/database/connection";
import { offeredLanguages } from "~/platform/server/language/speaking";
import { procedure } from "~/platform/server/procedure";
import { countryOf, readSettings } from "~/platform/server/settings";
import { languageName } from "~/platform/speech";
import { programmes } from "./tables";

/** An archived programme has no page and no form. Few menus link to a programme, so this seldom asks. */
async function archivedPages(db: Database, { menu, button, footer }: SiteNavigation): Promise<string[]> {
  const links = [...menu, ...footer.flatMap((column) => column.links), ...(button ? [button] : [])];
  if (!links.some(({ to }) => /^(programs|apply)\//.test(pageName(to)))) return [];
  const archived = await db.select({ code: programmes.code }).from(programmes).where(eq(programmes.archived, true));
  return archived.flatMap(({ code }) => [programmePath(code), `/apply/${code}`].map(pageName));
}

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
      archivedPages: await archivedPages(db, settings.navigation),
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
