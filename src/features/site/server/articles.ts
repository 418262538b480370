import { and, desc, eq, getTableColumns, lte, type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { ARTICLE_STATES } from "~/features/site/labels";
import { articleQuery, ownArticleQuery } from "~/features/site/schemas";
import { type ArticleCard, article, articleCard } from "~/features/site/views";
import { id, requiredText } from "~/platform/fields";
import { type List, type ListQuery, listOf, withoutPaging } from "~/platform/lists";
import { msg } from "~/platform/macros";
import { may } from "~/platform/permissions";
import { withParagraphs } from "~/platform/rich-paragraphs";
import type { Scope } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { found } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { written } from "~/platform/words";
import { articles } from "./tables";

const isPublished = eq(articles.state, "published");

/** A draft that was never published is reached by its id. */
const { body, ...cardColumns } = {
  ...getTableColumns(articles),
  tagLabels: articles.tags,
  slug: sql<string>`coalesce(${articles.slug}, ${articles.id}::text)`,
};

function listCards({ db }: Scope, among: SQL | undefined, order: SQL[], query: ListQuery): Promise<List<ArticleCard>> {
  const words = matchesWords([articles.title, articles.snippet, sql`array_to_string(${articles.tags}, ' ')`], query.q);
  const select = () => db.select(cardColumns).from(articles).where(and(among, words)).$dynamic();
  return fetchPage(db, select, [...order, desc(articles.id)], query);
}

export const listArticles = procedure({
  access: "anyone",
  route: "GET /articles",
  summary: "List the published articles, latest first",
})
  .input(articleQuery)
  .output(listOf(articleCard))
  .handler(({ input, context }) => {
    const tagged = input.tag
      ? sql`exists (select from unnest(${articles.tags}) tag where lower(tag) = lower(${input.tag}))`
      : undefined;
    return listCards(context, and(isPublished, tagged), [desc(articles.date), desc(articles.createdAt)], input);
  });

export const listOwnArticles = procedure({
  access: ["website.manage"],
  route: "GET /site/articles",
  summary: "List articles and drafts, last edited first",
})
  .input(ownArticleQuery)
  .output(listOf(articleCard))
  .handler(({ input, context }) =>
    listCards(context, input.state && eq(articles.state, input.state), [desc(articles.updatedAt)], input),
  );

export const exportArticles = procedure({
  access: ["website.manage"],
  route: "GET /site/articles/export",
  summary: "Export the list of every article and draft that the filters match",
  audit: "articles.exported",
  ...CSV_ROUTE,
})
  .input(ownArticleQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now } }) => {
    const among = and(input.state && eq(articles.state, input.state), lte(articles.createdAt, now));
    return csvExport<ArticleCard>(
      "articles",
      {
        title: (row) => row.title,
        state: (row) => ARTICLE_STATES[row.state],
        date: (row) => row.date,
        tags: (row) => row.tags.join(", "),
        summary: (row) => row.snippet,
        "minutes to read": (row) => row.readMinutes,
        link: (row) => `${services.config.publicUrl}/articles/${row.slug}`,
        edited: (row) => row.updatedAt,
      },
      (paging) => listCards(longScope(services, now), among, [desc(articles.updatedAt)], { ...input, ...paging }),
    );
  });

export const getArticle = procedure({
  access: "anyone",
  route: "GET /articles/{articleId}",
  summary: "Read an article by its id or slug; admins can also read a draft",
})
  .input(z.object({ articleId: requiredText(msg`Which article?`, 300).toLowerCase() }))
  .output(article)
  .handler(async ({ input: { articleId }, context: { db, actor } }) => {
    const named = id.safeParse(articleId).success ? eq(articles.id, articleId) : eq(articles.slug, articleId);
    const readsDrafts = actor !== null && may(actor, "website.manage") && !actor.owesTwoStep;
    const row = found(
      await db
        .select({ ...cardColumns, body })
        .from(articles)
        .where(and(named, readsDrafts ? undefined : isPublished)),
    );
    return { ...row, body: withParagraphs(row.body, written) };
  });

export function publishedAddresses({ db }: Scope): Promise<{ slug: string; updatedAt: Date }[]> {
  return db
    .select({ slug: cardColumns.slug, updatedAt: articles.updatedAt })
    .from(articles)
    .where(isPublished)
    .orderBy(desc(articles.date));
}
