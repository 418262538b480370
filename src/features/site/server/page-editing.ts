import { eq, isNull, or } from "drizzle-orm";
import { checkChoice } from "~/features/school/server/lists";
import type { EditablePage, PageContent } from "~/features/site/page-schemas";
import {
  editablePage,
  navigationInput,
  newPageInput,
  pageHidingInput,
  pageInput,
  pageSummary,
} from "~/features/site/page-schemas";
import { isSamePart, partOf, UNSEEN_DRAFT } from "~/platform/edits";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { isHidden, pageName } from "~/platform/navigation";
import type { TransactionScope } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { editSettings, lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict, found, invalid } from "~/platform/server/errors";
import { ask } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import type { Settings } from "~/platform/server/settings";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { requireImage } from "./images";
import type { PageRow } from "./pages";
import { draftOf, isOffTheSite } from "./pages";
import { sitePages } from "./tables";

declare module "~/platform/server/events" {
  interface Questions {
    /** Whether Foothold itself answers at this path, or under it. */
    isBuiltInPath(page: { path: string }): boolean;
  }
}

const MOST_PAGES = 200;

function summaryOf(settings: Settings, page: PageRow): EditablePage {
  const state = !page.content ? "new" : page.draft ? "draft" : "published";
  return { ...page, ...draftOf(page), state, hidden: isOffTheSite(settings, page) };
}

async function lockPage({ db }: TransactionScope, id: string): Promise<PageRow> {
  return found(await db.select().from(sitePages).where(eq(sitePages.id, id)).for("update"));
}

export const listPages = procedure({
  access: ["website.manage"],
  route: "GET /site/pages",
  summary: "List the site's pages",
})
  .output(listOf(pageSummary))
  .handler(async ({ context: { db } }) => {
    const settings = await readSettings(db);
    const items = (await db.select().from(sitePages).orderBy(sitePages.position)).map((page) =>
      summaryOf(settings, page),
    );
    return { items, total: items.length };
  });

export const getEditablePage = procedure({
  access: ["website.manage"],
  route: "GET /site/pages/{id}",
  summary: "Read a page's draft, or else what is published",
})
  .input(byId)
  .output(editablePage)
  .handler(async ({ input, context: { db } }) =>
    summaryOf(await readSettings(db), found(await db.select().from(sitePages).where(eq(sitePages.id, input.id)))),
  );

export const addPage = procedure({
  access: ["website.manage"],
  route: "POST /site/pages",
  summary: "Add a page, as a draft",
  audit: "page.added",
})
  .input(newPageInput)
  .output(byId)
  .handler(async ({ input: { title, path }, context }) => {
    const { db } = context;
    if ((await ask(context, "isBuiltInPath", { path })).includes(true))
      throw conflict("Foothold has a page of its own at this address.", "path");
    const { languages } = await readSettings(db);
    if (languages.length > 1 && languages.some((tag) => `/${tag}`.toLowerCase() === path.toLowerCase()))
      throw conflict("This is the address of one of the school's languages.", "path");
    if ((await db.$count(sitePages)) >= MOST_PAGES) throw conflict(`A site can have at most ${MOST_PAGES} pages.`);
    const draft: PageContent = { title, sections: [{ type: "hero", title }] };
    const [added] = await db.insert(sitePages).values({ path, draft }).onConflictDoNothing().returning();
    if (!added) throw conflict("Another page has this address.", "path");
    context.about({ targetId: added.id });
    return added;
  });

export const savePage = procedure({
  access: ["website.manage"],
  route: "PUT /site/pages/{id}",
  summary: "Save a page as a draft, or publish it",
  audit: "page.saved",
})
  .input(pageInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const page = await lockPage(context, input.id);
    const { id, publish: goesLive, ...content } = mergeEdit(input, { description: null, ...draftOf(page) });
    if (
      goesLive &&
      Object.entries(content).some(
        ([part, value]) => part in (input.was ?? {}) && !isSamePart(value, partOf(input, part)),
      )
    )
      throw conflict(UNSEEN_DRAFT);
    const { lists } = await readSettings(context.db);
    for (const { imageId, position } of content.sections) {
      await requireImage(context, imageId, "sections");
      checkChoice(lists.internships, position, "sections");
    }
    const change = goesLive ? { content, draft: null } : { draft: isSamePart(content, page.content) ? null : content };
    await context.db.update(sitePages).set(change).where(eq(sitePages.id, id));
    if (goesLive) await saveSettings(context.db, { pagePublished: true });
    context.about({ targetId: id });
    return DONE;
  });

export const discardPageDraft = procedure({
  access: ["website.manage"],
  route: "DELETE /site/pages/{id}/draft",
  summary: "Drop a page's changes that are not published",
  audit: "page.draft_discarded",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    if (!(await lockPage(context, id)).content) throw conflict("This page was never published. Delete it instead.");
    await context.db.update(sitePages).set({ draft: null }).where(eq(sitePages.id, id));
    context.about({ targetId: id });
    return DONE;
  });

/** Under the lock on the settings, and any but the home page. */
async function lockForRemoval(
  scope: TransactionScope,
  id: string,
): Promise<{ page: PageRow; settings: Settings; others: string[] }> {
  await lockForEdit(scope, "settings");
  const [page, settings] = [await lockPage(scope, id), await readSettings(scope.db)];
  if (page.path === "/") throw conflict("The home page has to stay.");
  return { page, settings, others: settings.hiddenPages.filter((name) => name !== pageName(page.path)) };
}

export const hidePage = procedure({
  access: ["website.manage"],
  route: "PUT /site/pages/{id}/hidden",
  summary: "Take a page off the site with the links to it, or put it back",
  audit: "school.edited",
})
  .input(pageHidingInput)
  .output(done)
  .handler(async ({ input: { id, hidden }, context }) => {
    const { page, settings, others } = await lockForRemoval(context, id);
    if (!hidden && page.hiddenWith && isHidden(settings, page.hiddenWith))
      throw conflict(`Show ${page.hiddenWith} first.`);
    await saveSettings(context.db, { hiddenPages: hidden ? [...others, pageName(page.path)] : others });
    return DONE;
  });

export const deletePage = procedure({
  access: ["website.manage"],
  route: "DELETE /site/pages/{id}",
  summary: "Delete a page, the pages that are hidden along with it, and every link to them",
  audit: "page.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { db } = context;
    const { page, settings } = await lockForRemoval(context, id);
    const gone = await db
      .delete(sitePages)
      .where(or(eq(sitePages.id, id), eq(sitePages.hiddenWith, page.path)))
      .returning();
    const names = gone.map(({ path }) => pageName(path));
    const leadsThere = (value: unknown): boolean =>
      typeof Object(value).to === "string" && names.includes(pageName(Object(value).to));
    const withoutLinks = <Holder>(holder: Holder): Holder =>
      JSON.parse(JSON.stringify(holder), (_, value) =>
        Array.isArray(value) ? value.filter(Boolean) : leadsThere(value) ? undefined : value,
      );
    await saveSettings(db, {
      navigation: withoutLinks(settings.navigation),
      hiddenPages: settings.hiddenPages.filter((name) => !names.includes(name)),
    });
    for (const { id: other, content, draft } of await db.select().from(sitePages).for("update"))
      await updateRow(db, sitePages, other, { content: withoutLinks(content), draft: withoutLinks(draft) });
    context.about({ targetId: id });
    return DONE;
  });

export const saveNavigation = procedure({
  access: ["website.manage"],
  route: "PUT /site/navigation",
  summary: "Replace the site's menu and footer",
  audit: "school.edited",
})
  .input(navigationInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { menu, button, footer } = input.navigation;
    const linked = [...menu, ...footer.flatMap(({ links }) => links), button].flatMap((link) =>
      link ? pageName(link.to) : [],
    );
    const unpublished = await context.db.select().from(sitePages).where(isNull(sitePages.content));
    const early = unpublished.find(({ path }) => linked.includes(pageName(path)));
    if (early) throw invalid("navigation", `Publish ${early.path} before you link to it.`);
    return editSettings(context, input);
  });
