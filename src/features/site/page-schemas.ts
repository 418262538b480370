import * as z from "zod";
import { choiceCode } from "~/platform/choice-fields";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { asJson, id, oneOf, optionalText, paragraphs, requiredText } from "~/platform/fields";
import type { SectionType } from "./section-kinds";
import { DRAWINGS, ICON_NAMES, PARTNERS, SECTION_KINDS, TONES } from "./section-kinds";

const BAD_LINK = "A link starts with /, #, https://, mailto: or tel:.";

const link = z.object({
  label: requiredText("A link needs its words.", 80),
  to: requiredText(BAD_LINK, 500).regex(/^(https?:\/\/[^\s/]|mailto:|tel:|\/(?![/\\])|#)\S*$/i, BAD_LINK),
});

const item = z.object({
  title: requiredText("One of its items is not filled in.", 200),
  kicker: optionalText(80),
  text: paragraphs(2000),
  icon: z.enum(ICON_NAMES).optional(),
  link: link.optional(),
  group: optionalText(60),
});

export type SectionItem = z.output<typeof item>;

const section = z.object({
  type: z.enum(Object.keys(SECTION_KINDS) as SectionType[]),
  hidden: z.boolean().optional(),
  anchor: z
    .string()
    .regex(/^[A-Za-z][\w-]{0,39}$/, "Its name for links is one word, of letters, digits and hyphens.")
    .optional(),
  tone: oneOf(TONES).optional(),
  kicker: optionalText(80),
  title: optionalText(200).describe("In a hero, words between asterisks take the school's color."),
  lead: optionalText(500),
  text: paragraphs(10_000),
  drawing: oneOf(DRAWINGS).optional(),
  imageId: z.uuid("Let its picture finish uploading.").optional(),
  imageAlt: optionalText(200),
  buttons: z.array(link).max(2).optional(),
  items: z.array(item).max(40, "Use at most 40 items.").optional(),
  variant: z.boolean().optional().describe("The one switch that some kinds have."),
  partner: oneOf(PARTNERS).optional().describe("For a contact form."),
  position: choiceCode().optional().describe("For an internship application."),
});

export type PageSection = z.output<typeof section>;

const sections = z
  .array(section)
  .max(40, "Use at most 40 sections.")
  .superRefine((all, context) => {
    const shown = all.filter(({ hidden }) => !hidden);
    for (const [index, one] of all.entries()) {
      const refuse = (message: string): void => context.addIssue({ code: "custom", path: [index], message });
      const earlier = one.hidden ? [] : shown.slice(0, shown.indexOf(one));
      if (!one.title && one.type !== "text") refuse("Please give it a title.");
      if (one.type === "hero" && earlier.length > 0) refuse("A hero has to come first.");
      if (["contact", "internship"].includes(one.type) && earlier.some(({ type }) => type === one.type))
        refuse("A page can have only one such form.");
      if (one.type === "internship" && !one.position) refuse("Please choose the internship.");
    }
  });

const pageContent = z.object({
  title: requiredText("Please enter a title."),
  description: optionalText(300),
  sections,
});

export type PageContent = z.output<typeof pageContent>;

export const newPageInput = z.object({
  title: pageContent.shape.title,
  path: requiredText("Please enter its address.", 80)
    .overwrite((path) => path.replace(/^\/?/, "/"))
    .regex(/^\/[A-Za-z\d][\w-]*$/, "Use one word of letters, digits and hyphens, such as /donate."),
});

export const pageInput = pageContent.extend({
  ...EDIT_FIELDS,
  id,
  publish: z.boolean().default(false).describe("Without it, this is kept as a draft."),
});

export const pageForm = pageInput.extend({
  sections: asJson(sections, ([index]) => (index === undefined ? "" : `Section ${Number(index) + 1}: `)),
});

export const pageHidingInput = z.object({ id, hidden: z.boolean().default(false) });

export const pageSummary = z.object({
  id,
  path: z.string(),
  title: z.string(),
  state: z.enum(["published", "draft", "new"]),
  hidden: z.boolean(),
  hiddenWith: z.string().nullable().describe("The path of a page that hides this one too."),
});

export type PageSummary = z.output<typeof pageSummary>;

/** Filling in a placeholder can take a text past what may be typed. */
const asStored = z.object({
  title: z.string(),
  description: z.string().optional(),
  sections: z.array(z.custom<PageSection>()),
});

export const editablePage = pageSummary.extend(asStored.shape);

export type EditablePage = z.output<typeof editablePage>;

export const shownPage = asStored.extend({ path: z.string(), hiddenWith: pageSummary.shape.hiddenWith });

export type ShownPage = z.output<typeof shownPage>;

const navigation = z.object({
  menu: z.array(link).max(6, "The menu has room for 6 links."),
  button: link.optional(),
  footer: z
    .array(
      z.object({ heading: requiredText("A column of the footer needs a heading.", 40), links: z.array(link).max(12) }),
    )
    .max(4),
});

export const navigationInput = z.object({ ...EDIT_FIELDS, navigation });

export const navigationForm = navigationInput.extend({ navigation: asJson(navigation) });
