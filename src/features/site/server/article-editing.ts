import { isDeepStrictEqual } from "node:util";
import { eq, sql } from "drizzle-orm";
import { openingOf, readMinutes, slugOf } from "~/features/site/article-rules";
import { articleInput } from "~/features/site/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { plainText, type RichText } from "~/platform/rich-text";
import type { Scope } from "~/platform/server/context";
import { changedMeanwhile } from "~/platform/server/edits";
import { invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { requireImage } from "./images";
import { articles } from "./tables";

async function freeSlug({ db }: Scope, title: string): Promise<string> {
  const wanted = slugOf(title);
  for (let number = 1; ; number++) {
    const slug = number === 1 ? wanted : `${wanted}-${number}`;
    if ((await db.$count(articles, eq(articles.slug, slug))) === 0) return slug;
  }
}

export const saveArticle = procedure({
  access: ["website.manage"],
  route: "PUT /site/articles/{id}",
  summary: "Add an article under an id of one's choosing, or replace it",
  audit: "article.saved",
})
  .input(articleInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, now } = context;
    const { id, title, state } = input;
    // As it will come back from the database, so that a repeat compares equal.
    const body: RichText = JSON.parse(JSON.stringify(input.body));
    const published = state === "published";
    if (published && !plainText(body).trim()) throw invalid("body", "Please write something before you publish.");
    await requireImage(context, input.coverImageId, "coverImageId");
    context.about({ targetId: id });

    // One save at a time, so that the revision and the slug are judged against the latest rows.
    await db.execute(sql`select pg_advisory_xact_lock(hashtext('foothold articles'))`);
    const [stored] = await db.select().from(articles).where(eq(articles.id, id));
    const today = await schoolToday(context);
    if (input.date && input.date > today)
      throw invalid("date", "The date must not be in the future. Keep a draft until then.");
    const content = {
      ...{ title, body, state, summary: input.summary || null, coverImageId: input.coverImageId ?? null },
      tags: input.tags.filter(
        (tag, index) => input.tags.findIndex((other) => other.toLowerCase() === tag.toLowerCase()) === index,
      ),
      date: input.date ?? stored?.date ?? (published ? today : null),
    };
    if (stored && isDeepStrictEqual({ ...stored, ...content }, stored)) return DONE;
    if (stored && input.revision !== undefined && input.revision !== stored.revision && !input.overwrite)
      throw changedMeanwhile(["article"]);
    const row = {
      ...content,
      slug: stored?.slug ?? (published ? await freeSlug(context, title) : null),
      snippet: content.summary ?? openingOf(body),
      readMinutes: readMinutes(body),
      revision: (stored?.revision ?? 0) + 1,
      updatedAt: now,
    };
    await db
      .insert(articles)
      .values({ id, ...row, createdAt: now })
      .onConflictDoUpdate({ target: articles.id, set: row });
    return DONE;
  });

export const deleteArticle = procedure({
  access: ["website.manage"],
  route: "DELETE /site/articles/{id}",
  summary: "Delete an article",
  audit: "article.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    await context.db.delete(articles).where(eq(articles.id, id));
    context.about({ targetId: id });
    return DONE;
  });
