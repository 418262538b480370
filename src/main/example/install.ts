import { publishForm } from "~/features/admissions/server/forms";
import { installAssessments } from "~/features/assessments/server/shipped/install";
import { programmes } from "~/features/school/server/tables";
import type { SectionItem } from "~/features/site/page-schemas";
import { sitePages } from "~/features/site/server/tables";
import type { SiteNavigation } from "~/platform/navigation";
import { isHidden } from "~/platform/navigation";
import type { Scope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { lockForEdit } from "~/platform/server/edits";
import type { Settings } from "~/platform/server/settings";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { exampleFacts, exampleForm } from "./applying";
import { CAREERS } from "./career-pages";
import { EXAMPLE_LISTS } from "./lists";
import type { ShippedPage } from "./page-parts";
import { HELP_LINKS, linksOf } from "./page-parts";
import { CORPORATE, UNIVERSITY } from "./partner-pages";
import { ABOUT, HOME, VETERANS } from "./school-pages";

export const EXAMPLE_NAVIGATION: SiteNavigation = {
  menu: linksOf({
    "/resources": "Resources",
    "/corporate": "Corporate",
    "/university": "University",
    "/veterans": "Veterans",
    "/about": "About",
  }),
  button: { to: "/future-cohorts", label: "Apply Now" },
  footer: [
    {
      heading: "School",
      links: linksOf({
        "/": "Home",
        "/about": "About",
        "/outcomes": "Outcomes",
        "/Resources": "Resources",
        "/careers": "Careers",
      }),
    },
    {
      heading: "Join",
      links: linksOf({
        "/exam-start": "Apply Now",
        "/veterans": "Veterans",
        "/Corporate": "Corporate Partners",
        "/university": "University Partners",
      }),
    },
    { heading: "Help", links: HELP_LINKS },
  ],
};

export async function addPages({ db }: Scope, pages: ShippedPage[]): Promise<void> {
  await db.insert(sitePages).values(pages.map(({ path, hiddenWith, ...content }) => ({ path, hiddenWith, content })));
}

/** Where About is hidden, the home page has always led to the application in its place. */
function homeFor(settings: Settings): ShippedPage {
  const link = { to: "/future-cohorts", label: "Apply now" };
  const relinked = (item: SectionItem): SectionItem =>
    item.link && isHidden(settings, item.link.to) ? { ...item, link } : item;
  return { ...HOME, sections: HOME.sections.map((section) => ({ ...section, items: section.items?.map(relinked) })) };
}

/** Once in a database's life: a new one starts with the example, and an upgraded one gets as data what it showed before. */
export async function installExample(outer: Scope): Promise<void> {
  if (!(await readSettings(outer.db)).exampleIsDue) return;
  await inTransaction(outer, async (scope) => {
    const { db } = scope;
    await lockForEdit(scope, "settings");
    const settings = await readSettings(db);
    if (!settings.exampleIsDue) return;
    await saveSettings(db, {
      exampleIsDue: false,
      lists: EXAMPLE_LISTS,
      navigation: EXAMPLE_NAVIGATION,
      feeCents: 2500,
    });
    await addPages(scope, [homeFor(settings), ABOUT, VETERANS, CORPORATE, UNIVERSITY, ...CAREERS]);
    await installAssessments(scope);
    for (const { id, code } of await db.select().from(programmes)) {
      await updateRow(db, programmes, id, {
        format: "remote",
        formatNote: "remote-friendly",
        facts: exampleFacts(code),
      });
      for (const track of ["standard", "bootcamp"] as const)
        await publishForm(scope, { programmeId: id, track }, exampleForm(track));
    }
  });
}
