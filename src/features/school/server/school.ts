import { not } from "drizzle-orm";
import { COMMON_LISTS } from "~/platform/choices";
import type { SiteLink, SiteNavigation } from "~/platform/navigation";
import { pageName } from "~/platform/navigation";
import { paletteOf } from "~/platform/palette";
import { school } from "~/platform/schemas";
import type { Database } from "~/platform/server/database/connection";
import { offeredLanguages } from "~/platform/server/language/speaking";
import { procedure } from "~/platform/server/procedure";
import { countryOf, readSettings } from "~/platform/server/settings";
import { languageName } from "~/platform/speech";
import { programmes } from "./tables";

/** An archived programme has no page and no form. Its links come back with it. */
async function withoutArchived(db: Database, navigation: SiteNavigation): Promise<SiteNavigation> {
  const codeOf = ({ to }: SiteLink): string | undefined => /^(?:programs|apply)\/(.+)/.exec(pageName(to))?.[1];
  const { menu, button, footer } = navigation;
  if (![...menu, ...footer.flatMap(({ links }) => links), ...(button ? [button] : [])].some(codeOf)) return navigation;
  const live = await db.select({ code: programmes.code }).from(programmes).where(not(programmes.archived));
  const leads = (link: SiteLink): boolean =>
    !codeOf(link) || live.some(({ code }) => code.toLowerCase() === codeOf(link));
  return {
    menu: menu.filter(leads),
    button: button && leads(button) ? button : undefined,
    footer: footer.map((column) => ({ ...column, links: column.links.filter(leads) })),
  };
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
      navigation: await withoutArchived(db, settings.navigation),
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
