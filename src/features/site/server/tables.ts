import { sql } from "drizzle-orm";
import { bigint, check, date, integer, jsonb, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { LegalKind, VisitEvent } from "~/features/site/labels";
import type { PageContent } from "~/features/site/page-schemas";
import type { RichText } from "~/platform/rich-text";
import { createdAt, primaryId } from "~/platform/server/database/columns";
import { files } from "~/platform/server/tables";

/** The only files that anyone may read. */
export const siteImages = pgTable("site_images", {
  id: uuid()
    .primaryKey()
    .references(() => files.id, { onDelete: "cascade" }),
  createdAt: createdAt(),
});

export const articles = pgTable("articles", {
  id: primaryId(),
  /** Given when the article is first published, and never changed, so that links keep working. */
  slug: text().unique(),
  title: text().notNull(),
  summary: text(),
  tags: text().array().notNull(),
  body: jsonb().$type<RichText>().notNull(),
  coverImageId: uuid().references(() => siteImages.id),
  state: text().$type<"draft" | "published">().notNull(),
  date: date(),
  // Worked out from the text on every save, so that lists need not read it.
  snippet: text().notNull(),
  readMinutes: integer().notNull(),
  revision: integer().notNull().default(1),
  createdAt: createdAt(),
  updatedAt: createdAt(),
});

export const sitePages = pgTable(
  "site_pages",
  {
    id: primaryId(),
    position: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
    path: text().notNull(),
    /** Null until it is first published. */
    content: jsonb().$type<PageContent>(),
    draft: jsonb().$type<PageContent>(),
    /** The path of a page that takes this one off the site with it. */
    hiddenWith: text(),
  },
  (table) => [
    uniqueIndex("one_page_per_path").on(sql`lower(${table.path})`),
    check("a_page_has_content", sql`coalesce(${table.content}, ${table.draft}) is not null`),
  ],
);

export const testimonials = pgTable("testimonials", {
  id: primaryId(),
  quote: text().notNull(),
  name: text().notNull(),
  detail: text(),
  createdAt: createdAt(),
});

export const employerLogos = pgTable("employer_logos", {
  id: primaryId(),
  name: text().notNull(),
  imageId: uuid()
    .notNull()
    .references(() => siteImages.id),
  createdAt: createdAt(),
});

export const legalTexts = pgTable("legal_texts", {
  kind: text().$type<LegalKind>().primaryKey(),
  body: jsonb().$type<RichText>().notNull(),
  updatedAt: createdAt(),
});

/** A number per day and event. Nothing about the visitor is kept. */
export const visitCounts = pgTable(
  "visit_counts",
  { day: date().notNull(), event: text().$type<VisitEvent>().notNull(), count: integer().notNull() },
  (table) => [primaryKey({ columns: [table.day, table.event] })],
);
