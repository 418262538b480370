import { desc, eq, sql } from "drizzle-orm";
import * as z from "zod";
import { promisedDays } from "~/features/school/labels";
import type { PlaceOfTexts } from "~/features/school/server/text-versions";
import { LEGAL_TEXTS } from "~/features/site/labels";
import type { PageContent, PageSection, ShownPage } from "~/features/site/page-schemas";
import { shownPage } from "~/features/site/page-schemas";
import { PAGE_TEXTS } from "~/features/site/section-kinds";
import { offered } from "~/platform/choices";
import { byId } from "~/platform/fields";
import type { SiteLink } from "~/platform/navigation";
import { isHidden, pageName } from "~/platform/navigation";
import { paragraphsOf } from "~/platform/rich-paragraphs";
import type { Scope } from "~/platform/server/context";
import { found, notFound } from "~/platform/server/errors";
import type { Asked } from "~/platform/server/events";
import { bareSpeech } from "~/platform/server/language/speaking";
import { procedure } from "~/platform/server/procedure";
import type { Settings } from "~/platform/server/settings";
import { readSettings } from "~/platform/server/settings";
import { textsAt, writtenAt } from "~/platform/words";
import { templateParagraphs } from "./legal-texts";
import { articles, legalTexts, sitePages, testimonials } from "./tables";

export type PageRow = typeof sitePages.$inferSelect;

export function isOffTheSite(settings: Settings, { path, hiddenWith }: Pick<PageRow, "path" | "hiddenWith">): boolean {
  return isHidden(settings, path) || (hiddenWith !== null && isHidden(settings, hiddenWith));
}

/** Those that visitors can open. */
export async function livePages({ db }: Scope): Promise<(PageRow & { content: PageContent })[]> {
  const settings = await readSettings(db);
  const all = await db.select().from(sitePages).orderBy(sitePages.position);
  return all.flatMap(({ content, ...page }) => (content && !isOffTheSite(settings, page) ? { ...page, content } : []));
}

export async function takesInterns(scope: Scope, position: string): Promise<boolean> {
  const isOpen = offered((await readSettings(scope.db)).lists.internships).some(({ code }) => code === position);
  const asks = (section: PageSection): boolean =>
    section.type === "internship" && !section.hidden && section.position === position;
  return isOpen && (await livePages(scope)).some(({ content }) => content.sections.some(asks));
}

/** With its placeholders filled in, and without what is hidden or leads to a hidden page. */
function asShown(settings: Settings, page: PageRow, content: PageContent): ShownPage {
  const words: Record<string, string> = {
    school: settings.schoolName,
    days: promisedDays(settings),
    minutes: String(settings.assessmentMinutes),
  };
  const filled: PageContent = JSON.parse(JSON.stringify(writtenAt(content, PAGE_TEXTS)), (name, value) =>
    typeof value === "string" && name !== "to"
      ? value.replace(/\{(school|days|minutes)\}/g, (_, word) => words[word] ?? "")
      : value,
  );
  const leadsSomewhere = ({ to }: SiteLink): boolean => to.startsWith("#") || !isHidden(settings, to);
  const sections = filled.sections
    .filter(({ hidden }) => !hidden)
    .map((section) => ({
      ...section,
      buttons: section.buttons?.filter(leadsSomewhere),
      items: section.items?.map((item) =>
        item.link && !leadsSomewhere(item.link) ? { ...item, link: undefined } : item,
      ),
    }));
  return { ...page, ...filled, sections };
}

export const getPage = procedure({
  access: "anyone",
  route: "GET /site/page",
  summary: "Read a published page by its path",
})
  .input(z.object({ path: z.string() }))
  .output(shownPage)
  .handler(async ({ input, context: { db } }) => {
    const name = pageName(input.path);
    if (!/^[\w-]{0,80}$/.test(name)) throw notFound();
    const page = found(
      await db
        .select()
        .from(sitePages)
        .where(eq(sql`lower(${sitePages.path})`, `/${name}`)),
    );
    const settings = await readSettings(db);
    if (!page.content || isOffTheSite(settings, page)) throw notFound();
    return asShown(settings, page, page.content);
  });

export const draftOf = ({ draft, content }: PageRow): PageContent => draft ?? content ?? { title: "", sections: [] };

export const previewPage = procedure({
  access: ["website.manage"],
  route: "GET /site/pages/{id}/preview",
  summary: "Read a page's draft as visitors would get it",
})
  .input(byId)
  .output(shownPage)
  .handler(async ({ input, context: { db } }) => {
    const page = found(await db.select().from(sitePages).where(eq(sitePages.id, input.id)));
    return asShown(await readSettings(db), page, draftOf(page));
  });

export async function textsOfSite(scope: Scope, { language }: Asked<"writtenTexts">): Promise<PlaceOfTexts[]> {
  const { db, services } = scope;
  const legal: PlaceOfTexts[] = [];
  for (const { kind, body } of await db.select().from(legalTexts)) {
    const known = services.catalogues.languages.includes(language);
    const shipped = known ? await templateParagraphs(scope, kind, bareSpeech(services, language)) : new Map();
    legal.push({ name: LEGAL_TEXTS[kind], texts: paragraphsOf(body), shipped });
  }
  const pages = await db.select().from(sitePages).orderBy(sitePages.position);
  const published = await db
    .select()
    .from(articles)
    .where(eq(articles.state, "published"))
    .orderBy(desc(articles.date));
  return [
    ...pages.map((page) => ({
      name: `Page: ${draftOf(page).title}`,
      texts: textsAt([page.content, page.draft], PAGE_TEXTS),
    })),
    { name: "Testimonials", texts: textsAt(await db.select().from(testimonials), ["quote", "detail"]) },
    ...legal,
    ...published.map(({ title, snippet, summary, tags, body }) => ({
      name: `Article: ${title}`,
      texts: [title, summary, snippet, ...tags, ...paragraphsOf(body)],
    })),
  ];
}
