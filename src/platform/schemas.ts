import * as z from "zod";
import { choiceList } from "./choice-fields";
import { COMMON_LISTS } from "./choices";
import { id, oneOf, writtenText } from "./fields";
import type { Palette } from "./palette";
import { PARTS } from "./parts";
import { SOCIAL_NETWORKS } from "./social-networks";

export const contactDetails = z.object({ email: z.string(), phone: z.string(), address: z.string() }).partial();

export const socialLinks = z.partialRecord(oneOf(SOCIAL_NETWORKS), z.string().optional());

export const hiddenPages = z.array(z.string()).describe("By their paths, in lower case and without the first slash.");

const siteLink = z.object({ label: writtenText, to: z.string() });

const siteNavigation = z.object({
  menu: z.array(siteLink),
  button: siteLink.optional(),
  footer: z.array(z.object({ heading: writtenText, links: z.array(siteLink) })),
});

const shade = z.string();

export const school = z.object({
  name: z.string(),
  url: z.string(),
  timeZone: z.string(),
  demo: z.boolean(),
  brandColor: z.string(),
  palette: z
    .tuple([shade, shade, shade, shade, shade, shade, shade, shade, shade, shade])
    .readonly() satisfies z.ZodType<Palette>,
  logoImageId: id.nullable(),
  /** The logo spells the name, which is then not written beside it. */
  logoHasName: z.boolean(),
  contact: contactDetails,
  social: socialLinks,
  hiddenPages,
  archivedPages: hiddenPages.describe("Those of archived programs, where the menu or the footer links to a program."),
  navigation: siteNavigation,
  lists: z.partialRecord(z.enum(COMMON_LISTS), choiceList.optional()),
  languages: z
    .array(z.object({ tag: z.string(), name: z.string() }))
    .describe("The default first, each by its own name."),
  country: z.string(),
  currency: z.string(),
  firstDayOfWeek: z.int().describe("0 is Sunday."),
  answerDays: z
    .object({ from: z.int(), to: z.int() })
    .describe("The business days in which applicants are promised an answer."),
  assessmentMinutes: z.int(),
  unusedParts: z.array(z.enum(PARTS)).describe("Screens leave these out."),
  staffSignIn: z.string().nullable().describe("The name of the provider through which staff can sign in."),
});

export type School = z.output<typeof school>;

export const mailboxMessage = z.object({
  id,
  to: z.string(),
  subject: z.string(),
  text: z.string(),
  ics: z.string().optional(),
  createdAt: z.date(),
});

export type MailboxMessage = z.output<typeof mailboxMessage>;

export const ratio = z.object({
  numerator: z.int(),
  denominator: z.int(),
  rate: z.number().nullable().describe("From 0 to 1. Null when the denominator is 0."),
});
