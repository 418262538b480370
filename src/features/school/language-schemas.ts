import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { optionalText, paragraphs } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { LANGUAGE_TAG } from "~/platform/speech";

const language = z.string().regex(LANGUAGE_TAG, "Give a language's tag, such as es or pt-BR.");

export const languagesInput = z.object({
  ...EDIT_FIELDS,
  first: language.describe("The default."),
  others: z.array(language).max(50).default([]),
});

export const languageState = z.object({
  tag: z.string(),
  name: z.string(),
  on: z.boolean(),
  missing: z.int().describe("How many of Foothold's own texts its PO file lacks."),
  untranslated: z.int().describe("How many of the school's texts have no version in it."),
});

export type LanguageState = z.output<typeof languageState>;

export const textQuery = listQuery.extend({
  language,
  place: optionalText(300).describe("How the name of the place begins."),
  untranslated: z.boolean().default(false),
  pageSize: listQuery.shape.pageSize.unwrap().optional().describe("Without it, all are listed."),
});

export const schoolText = z.object({
  id: z.string(),
  place: z.string(),
  source: z.string(),
  text: z.string().nullable(),
  shipped: z.string().nullable().describe("For a text that the school started with. It is used while `text` is null."),
});

export type SchoolText = z.output<typeof schoolText>;

export const versionInput = z.object({
  ...EDIT_FIELDS,
  language,
  source: z.string().optional(),
  id: optionalText(100).describe("In place of `source`."),
  text: paragraphs(20_000),
});
