import { z } from "zod";
import { byToken, id, oneOf, optionalText, paragraphs, requiredText, wholeNumber } from "~/platform/fields";
import { LANGUAGE_TAG } from "~/platform/speech";
import { ANNOUNCEMENT_STATES, MESSAGE_FIELDS, SUBJECT_MATTERS } from "./labels";

const FIELD_LIST = MESSAGE_FIELDS.map((name) => `{${name}}`).join(", ");

function withFields(missing: string, max: number): z.ZodString {
  return requiredText(missing, max).superRefine((text, context) => {
    // Braces round anything but words, as in a line of code, stay as they are.
    const unknown = text
      .match(/\{\{\w+\}\}|\{[\p{L}_ ]*\p{L}[\p{L}_ ]*\}/gu)
      ?.find((mark) => !MESSAGE_FIELDS.some((name) => mark === `{${name}}`));
    if (unknown) context.addIssue(`${unknown} cannot be filled in. These can: ${FIELD_LIST}.`);
  });
}

const wording = z.object({
  subject: withFields("Please enter a subject.", 200),
  text: withFields("Please write the message.", 20_000).describe(`${FIELD_LIST} are filled in.`),
});

const version = wording.extend({ language: z.string().regex(LANGUAGE_TAG, "Give a language such as es.") });

const translations = z.array(version).max(30).describe("Whoever reads another language gets `subject` and `text`.");

const composed = wording.extend({ translations: translations.default([]) });

export type MessageText = z.output<typeof composed>;

const storedWording = z.object({ subject: z.string(), text: z.string() });

const storedMessage = storedWording.extend({ translations: z.array(storedWording.extend({ language: z.string() })) });

export const announcementInput = composed.extend({
  candidateId: id.optional(),
  cohortId: id.optional().describe("Those who are enrolled in it."),
  viewId: id.optional().describe("A saved view of the people list. Give this, `cohortId` or `candidateId`."),
  about: oneOf(SUBJECT_MATTERS)
    .optional()
    .describe("News leaves out the unsubscribed. Without it, only a view gets news."),
  byText: z.boolean().default(false).describe("Also text those who have agreed to texts."),
  sendAt: z.iso
    .datetime({ offset: true, error: "Please enter a day and a time." })
    .optional()
    .describe("Whom it reaches is decided then."),
  expected: z.int().optional().describe("The preview's `mailed`. If that has changed, the answer is 409."),
});

export type AnnouncementInput = z.output<typeof announcementInput>;

export const announcementPreview = z.object({
  audience: z.string(),
  mailed: z.int(),
  texted: z.int(),
  unsubscribed: z.int().describe("They are left out."),
  samples: z
    .array(storedWording.extend({ language: z.string(), name: z.string(), readers: z.int() }))
    .describe("One person's copy for each language."),
});

export type AnnouncementPreview = z.output<typeof announcementPreview>;

export const announcement = storedMessage.extend({
  id,
  audience: z.string(),
  author: z.string(),
  state: oneOf(ANNOUNCEMENT_STATES),
  sendAt: z.date(),
  canceledBecause: z.string().nullable(),
  fates: z.object({
    waiting: z.int(),
    sent: z.int(),
    local: z.int(),
    refused: z.int(),
    unsubscribed: z.int(),
    texted: z.int(),
  }),
});

export type Announcement = z.output<typeof announcement>;

export const templateInput = composed.extend({
  name: requiredText("Please name the template.", 60),
  replace: z.boolean().default(false),
});

export const messageTemplate = storedMessage.extend({ id, name: z.string() });

export type MessageTemplate = z.output<typeof messageTemplate>;

export const ownAnnouncement = storedWording.extend({ id, author: z.string(), at: z.date() });

export type OwnAnnouncement = z.output<typeof ownAnnouncement>;

export const contactChoices = z.object({
  news: z.boolean(),
  texts: z
    .object({
      number: z.string().nullable().describe("Null where the record has none that can be texted."),
      agreed: z.boolean(),
      stopped: z.boolean().describe("They sent STOP, which only their own START undoes."),
      history: z.array(
        z.object({
          id: z.int(),
          at: z.date(),
          number: z.string(),
          granted: z.boolean(),
          via: z.string(),
          note: z.string().nullable(),
        }),
      ),
    })
    .nullable()
    .describe("Null where texts are not set up."),
});

export type ContactChoices = z.output<typeof contactChoices>;

export const ownContactInput = z.object({
  choice: z.enum(["news", "texts"]),
  granted: z.boolean().default(false),
  number: optionalText(20).describe("The number that was shown."),
});

export const contactChoiceInput = ownContactInput.extend({
  id,
  note: optionalText(200).describe("How they agreed to texts. A yes needs it."),
});

export const unsubscribeInput = byToken.extend({ again: z.boolean().default(false).describe("Subscribe again.") });

export const subscription = z.object({ subscribed: z.boolean() });

export const textHours = z
  .object({ from: wholeNumber("an hour", 8, 20), to: wholeNumber("an hour", 9, 21) })
  .refine(({ from, to }) => from < to, { path: ["to"], error: "They must end after they begin." });

export const messageSettings = z.object({ texts: z.boolean(), textHours });

export type MessageSettings = z.output<typeof messageSettings>;

export const automaticMail = z.object({
  key: z.string(),
  title: z.string(),
  group: z.string(),
  sentences: z.array(
    z.object({
      source: z.string().describe("Its English, which names it."),
      role: z.enum(["subject", "text", "button"]),
      usual: z.string(),
      own: z.string().nullable(),
      alsoIn: z.int().describe("How many other mails have it."),
    }),
  ),
});

export type AutomaticMail = z.output<typeof automaticMail>;

export const inLanguage = z.object({ language: z.string().regex(LANGUAGE_TAG, "Give a language such as es.") });

export const rewordingInput = inLanguage.extend({
  sentences: z
    .array(
      z.object({
        source: z.string().max(2000),
        text: paragraphs(3000).describe("Without it, the usual words come back."),
        was: z
          .string()
          .max(3000)
          .optional()
          .describe("What the sender last saw. If that has changed, the answer is 409."),
      }),
    )
    .max(100),
});
