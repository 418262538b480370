import * as z from "zod";
import { phoneNumber, webAddress } from "~/platform/contact-fields";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { calendarDate, emailAddress, id, oneOf, optionalText, requiredText, timeZone } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { richText, richTextField } from "~/platform/rich-text";
import type { SocialNetwork } from "~/platform/social-networks";
import { imageFile } from "~/platform/upload-fields";
import { ARTICLE_STATES, LEGAL_TEXTS, VISIT_EVENTS } from "./labels";

// What admins send. What the server answers with is in views.ts.

const imageId = z.uuid("Please choose an image, and let it finish uploading.");

const link = webAddress.optional();

export const siteSettingsInput = z.object({
  ...EDIT_FIELDS,
  schoolName: requiredText("Please enter the school's name.", 80),
  timeZone,
  brandColor: z
    .string()
    .toLowerCase()
    .regex(/^#[\da-f]{6}$/, "Please give a color such as #0b5d5b."),
  logoImageId: imageId.optional(),
  logoHasName: z.boolean().default(false),
  contact: z
    .object({ email: emailAddress().optional(), phone: phoneNumber().optional(), address: optionalText(300) })
    .default({}),
  social: z
    .object({ linkedin: link, instagram: link, facebook: link, x: link, youtube: link } satisfies Record<
      SocialNetwork,
      unknown
    >)
    .default({}),
});

export const imageInput = z.object({ file: imageFile, use: z.enum(["logo", "cover", "figure"]) });

const MAX_TAGS = 8;

export const articleInput = z.object({
  overwrite: EDIT_FIELDS.overwrite,
  id,
  title: requiredText("Please enter a title.", 150),
  summary: optionalText(300),
  tags: z
    .array(requiredText("A tag must not be empty.", 30))
    .max(MAX_TAGS, `Use at most ${MAX_TAGS} tags.`)
    .default([]),
  body: richText,
  coverImageId: imageId.optional(),
  state: oneOf(ARTICLE_STATES),
  date: calendarDate("Please enter a valid date, or leave it empty.").optional(),
  revision: z.int().optional().describe("The revision that was edited. A save over a newer one is refused."),
});

export const articleForm = articleInput.extend({
  body: richTextField,
  tags: z
    .string()
    .default("")
    .transform((text, context) => {
      const { data, error } = articleInput.shape.tags.safeParse(text.split(",").filter((tag) => tag.trim()));
      if (error) context.addIssue(`Use at most ${MAX_TAGS} tags of 30 characters, with commas between them.`);
      return data ?? z.NEVER;
    }),
});

export const articleQuery = listQuery.extend({ tag: optionalText(30) });

export const ownArticleQuery = listQuery.extend({ state: oneOf(ARTICLE_STATES).optional() });

export const testimonialInput = z.object({
  ...EDIT_FIELDS,
  id,
  quote: requiredText("Please enter what they said.", 600),
  name: requiredText("Please enter their name."),
  detail: optionalText(),
});

export const employerLogoInput = z.object({
  ...EDIT_FIELDS,
  id,
  name: requiredText("Please enter the employer's name."),
  imageId,
});

export const byLegalKind = z.object({ kind: oneOf(LEGAL_TEXTS) });

export const legalTextInput = byLegalKind.extend({ ...EDIT_FIELDS, body: richText });

export const legalTextForm = byLegalKind.extend({ ...EDIT_FIELDS, body: richTextField });

export const visitInput = z.object({ event: oneOf(VISIT_EVENTS) });

export const visitsQuery = z.object({
  days: z.int().min(1).max(366).default(30),
  event: oneOf(VISIT_EVENTS).optional(),
});

export const hiddenPagesInput = z.object({
  ...EDIT_FIELDS,
  hiddenPages: z.array(requiredText("Please name a page.").toLowerCase()).max(200).default([]),
});
