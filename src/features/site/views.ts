import * as z from "zod";
import { id, oneOf, writtenText } from "~/platform/fields";
import { richText } from "~/platform/rich-text";
import { ARTICLE_STATES, LEGAL_TEXTS, VISIT_EVENTS } from "./labels";

export const articleCard = z.object({
  id,
  slug: z.string(),
  title: writtenText,
  snippet: writtenText,
  tags: z.array(z.string()),
  tagLabels: z.array(writtenText).describe("The tags in the reader's language."),
  readMinutes: z.int(),
  coverImageId: id.nullable(),
  state: oneOf(ARTICLE_STATES),
  date: z.string().nullable(),
  updatedAt: z.date(),
});

export type ArticleCard = z.output<typeof articleCard>;

export const article = articleCard.extend({ summary: writtenText.nullable(), body: richText, revision: z.int() });

export type Article = z.output<typeof article>;

export const endorsements = z.object({
  testimonials: z.array(z.object({ id, quote: writtenText, name: z.string(), detail: writtenText.nullable() })),
  employers: z.array(z.object({ id, name: z.string(), imageId: id })),
});

export type Endorsements = z.output<typeof endorsements>;

export const legalText = z.object({
  kind: oneOf(LEGAL_TEXTS),
  body: richText,
  /** Null while the school shows our template. */
  updatedAt: z.date().nullable(),
});

export type LegalText = z.output<typeof legalText>;

export const visitReport = z.object({
  days: z.array(z.object({ day: z.string(), count: z.int() })),
  events: z.array(z.object({ event: oneOf(VISIT_EVENTS), count: z.int() })),
});

export type VisitReport = z.output<typeof visitReport>;
