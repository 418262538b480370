import { and, eq, ne, or, type SQL, sql } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { byView, savedView, viewInput } from "~/features/records/list-schemas";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { may } from "~/platform/permissions";
import type { Actor } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict, found } from "~/platform/server/errors";
import { demand, procedure } from "~/platform/server/procedure";
import { columnsFor } from "./list-columns";
import { savedViews } from "./tables";

const MOST_VIEWS = 50;

/** Whoever manages staff can clear away the shared views of others, such as a leaver's. */
function deletableBy(actor: Actor): SQL {
  return sql`${or(eq(savedViews.userId, actor.id), may(actor, "staff.manage") ? eq(savedViews.shared, true) : undefined)}`;
}

export const listViews = procedure({
  access: ["people.read"],
  route: "GET /people-views",
  summary: "List one's own views of the people list, and those shared ones whose filters one may use",
})
  .output(listOf(savedView))
  .handler(async ({ context }) => {
    const { db, actor } = context;
    const rows = await db
      .select({ view: savedViews, maker: users.name, mayDelete: sql<boolean>`${deletableBy(actor)}` })
      .from(savedViews)
      .innerJoin(users, eq(users.id, savedViews.userId))
      .where(or(eq(savedViews.userId, actor.id), eq(savedViews.shared, true)))
      .orderBy(savedViews.name, savedViews.id);
    const keys = ["name", ...(await columnsFor(context)).map(({ key }) => key)];
    function isUsable({ query }: typeof savedViews.$inferSelect): boolean {
      const { examFlag, minGrade, by = "name" } = Object.fromEntries(new URLSearchParams(query));
      return keys.includes(by) && (!examFlag || keys.includes("assessment")) && (!minGrade || keys.includes("grade"));
    }
    const items = rows.flatMap(({ view, ...rest }) =>
      view.userId === actor.id || isUsable(view) ? { ...view, ...rest } : [],
    );
    return { items, total: items.length };
  });

export const saveView = procedure({
  access: ["people.read"],
  route: "POST /people-views",
  summary: "Save a view of the people list. It replaces one's own of the same name",
  audit: "view.saved",
})
  .input(viewInput)
  .output(byId)
  .handler(async ({ input: { name, query = "", shared }, context }) => {
    const { db, actor } = context;
    if (shared) demand(context, "notes.write", "Your account may not share views.", "shared");
    // A search may be somebody's name, which no erasure would find here.
    const filters = [...new URLSearchParams(query)].filter(
      ([part, value]) => value && !["q", "ids", "page", "pageSize"].includes(part),
    );
    if ((await db.$count(savedViews, and(eq(savedViews.userId, actor.id), ne(savedViews.name, name)))) >= MOST_VIEWS)
      throw conflict(`You have ${MOST_VIEWS} views. Delete one first.`);
    const row = { userId: actor.id, name, shared, query: String(new URLSearchParams(filters)) };
    const { id } = onlyRow(
      await db
        .insert(savedViews)
        .values(row)
        .onConflictDoUpdate({ target: [savedViews.userId, savedViews.name], set: row })
        .returning(),
    );
    context.about({ targetId: id });
    return { id };
  });

export const deleteView = procedure({
  access: ["people.read"],
  route: "DELETE /people-views/{viewId}",
  summary: "Delete a view of the people list",
  audit: "view.deleted",
})
  .input(byView)
  .output(done)
  .handler(async ({ input, context }) => {
    const own = and(eq(savedViews.id, input.viewId), deletableBy(context.actor));
    context.about({ targetId: found(await context.db.delete(savedViews).where(own).returning()).id });
    return DONE;
  });
