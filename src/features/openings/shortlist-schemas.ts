import { z } from "zod";
import { candidateProfile } from "~/features/candidates/views";
import { byToken, emailAddress, id, optionalText, paragraphs, wholeNumber } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { MOST_SHORTLISTED } from "./labels";

export const shortlistInput = z.object({
  id: id.optional().describe("Made up by the sender. Sending the same one again mails nothing more."),
  organizationId: z.uuid("Please choose a company."),
  candidateIds: z
    .array(id, "Please choose somebody.")
    .min(1, "Please choose somebody.")
    .max(MOST_SHORTLISTED, `Please choose at most ${MOST_SHORTLISTED} people.`),
  email: emailAddress().optional().describe("Whom to mail it. Without it, you pass the link on."),
  message: paragraphs(2000),
  days: wholeNumber("days", 1, 60).default(14).describe("How long the link works."),
});

export const shortlist = z.object({
  id,
  company: z.string(),
  email: z.string().nullable(),
  names: z.array(z.string()),
  sentAt: z.date(),
  expiresAt: z.date(),
  openedAt: z.date().nullable().describe("The last time."),
  live: z.boolean(),
});

export type Shortlist = z.output<typeof shortlist>;

export const shortlistChoiceQuery = listQuery.extend({ organizationId: id.optional(), course: optionalText() });

export const shortlistChoice = z.object({
  id,
  name: z.string(),
  courseName: z.string(),
  location: z.string().nullable(),
  applied: z.boolean(),
});

export type ShortlistChoice = z.output<typeof shortlistChoice>;

export const byShortlisted = byToken.extend({ candidateId: id });

const shortlisted = candidateProfile
  .pick({
    id: true,
    first: true,
    last: true,
    title: true,
    headline: true,
    location: true,
    skills: true,
    projects: true,
    credentials: true,
  })
  .extend(candidateProfile.pick({ grades: true, gradeLabels: true, skillGrades: true }).shape)
  .extend({ resumeUrl: z.string().nullable() });

export const shortlistPage = z.object({
  company: z.string(),
  message: z.string().nullable(),
  expiresAt: z.date(),
  contact: z.object({ name: z.string(), email: z.string() }).nullable(),
  people: z.array(shortlisted),
});

export type ShortlistPage = z.output<typeof shortlistPage>;
