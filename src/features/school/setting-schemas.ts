import * as z from "zod";
import { choiceList, choicesInput } from "~/platform/choice-fields";
import { LIST_NAMES } from "~/platform/choices";
import { countryNames } from "~/platform/countries";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { asJson, id, optionalText, paragraphs, requiredText, timeZone, wholeNumber } from "~/platform/fields";
import { isUsableCurrency } from "~/platform/money";
import { PARTS } from "~/platform/parts";

export const listInput = z.object({
  ...EDIT_FIELDS,
  name: z.enum(LIST_NAMES),
  choices: choicesInput.describe(
    "All that are to be offered, in order. One that is left out is retired, and keeps its answers.",
  ),
  question: optionalText(300).describe("For a demographic question."),
  multiple: z.boolean().default(false).describe("For a demographic question."),
});

export const listForm = listInput.extend({ choices: asJson(choicesInput) });

export const allLists = z.partialRecord(z.enum(LIST_NAMES), choiceList.optional());

const NO_CURRENCY = "Please choose a currency from the list.";

export const regionInput = z.object({
  ...EDIT_FIELDS,
  country: z.string().refine((code) => Object.hasOwn(countryNames(), code), "Please choose a country."),
  currency: z.string(NO_CURRENCY).refine(isUsableCurrency, NO_CURRENCY),
  firstDayOfWeek: wholeNumber("a day", 0, 6).describe("0 is Sunday."),
});

export const partInput = z.object({ part: z.enum(PARTS), used: z.boolean() });

export const partForm = partInput.extend({ used: z.boolean().default(false) });

export const partState = z.object({
  part: z.enum(PARTS),
  used: z.boolean(),
  hasRecords: z.boolean().describe("It then cannot be switched off."),
});

export type PartState = z.output<typeof partState>;

export const campusInput = z.object({
  ...EDIT_FIELDS,
  id: id.optional().describe("Of the campus to change."),
  name: requiredText("Please enter a name."),
  address: paragraphs(300),
  timeZone,
});

export const campus = z.object({ id, name: z.string(), address: z.string().nullable(), timeZone: z.string() });

export type Campus = z.output<typeof campus>;
