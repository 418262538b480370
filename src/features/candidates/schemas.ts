import * as z from "zod";
import { choiceCode } from "~/platform/choice-fields";
import { DAY_MS } from "~/platform/durations";
import { calendarDate, emailAddress, id, oneOf, optionalText, requiredText } from "~/platform/fields";
import { msg } from "~/platform/macros";
import { saying } from "~/platform/words";
import { MAX_ACCOMPLISHMENTS } from "./background-labels";
import { CHOOSE_OR_DECLINE } from "./demographics";
import { AUDIENCES } from "./labels";

// What people tell us about themselves. What the server answers with is in views.ts.

export const identity = z.object({
  first: requiredText(msg`Name field is required`),
  last: requiredText(msg`Name field is required`),
  email: emailAddress(),
  course: requiredText(msg`Please choose a program.`),
});

export const acceptTerms = z.literal(
  true,
  saying(msg`You must accept the Terms of Agreement before taking the assessment.`),
);

const someCodes = z
  .union([choiceCode(CHOOSE_OR_DECLINE), z.array(choiceCode(CHOOSE_OR_DECLINE)).max(50)], saying(CHOOSE_OR_DECLINE))
  .optional();

export const demographicInput = z.object({
  ethnicity: someCodes,
  gender: someCodes,
  veteran: someCodes,
  disabilities: someCodes,
});

export type DemographicInput = z.output<typeof demographicInput>;

const storedCodes = z.string().describe("Several codes have | between them.");

export const demographicAnswers = z.object({
  ethnicity: storedCodes,
  gender: storedCodes,
  veteran: storedCodes,
  disabilities: storedCodes,
});

export type DemographicAnswers = z.output<typeof demographicAnswers>;

const period = z
  .object({
    start: calendarDate(msg`Please enter the start date.`).refine(
      (date) => !(Date.parse(date) > Date.now() + 366 * DAY_MS),
      saying(msg`This is more than a year away. Please check the year.`),
    ),
    end: calendarDate(msg`Please enter a valid end date, or leave it empty.`).optional(),
  })
  .refine(({ start, end }) => !end || start <= end, {
    path: ["end"],
    ...saying(msg`The end must not be before the start.`),
  });

export const educationEntry = period.safeExtend({
  institution: requiredText(msg`Please enter the school or university.`),
  degreeLevel: choiceCode(msg`Please choose the degree level.`),
  degree: requiredText(msg`Please enter the field of study.`),
});

export type EducationEntry = z.output<typeof educationEntry>;

export const experienceEntry = period.safeExtend({
  title: requiredText(msg`Please enter the job title.`),
  company: requiredText(msg`Please enter the company.`),
  accomplishments: z.array(optionalText(300)).max(MAX_ACCOMPLISHMENTS).default([]),
});

export type ExperienceEntry = z.output<typeof experienceEntry>;

const BAD_LINK = msg`Please enter a link that starts with https:// or http://.`;

export const projectEntry = z.object({
  name: requiredText(msg`Please enter the project's name.`),
  description: optionalText(600),
  url: z
    .url({ protocol: /^https?$/, normalize: true, ...saying(BAD_LINK) })
    .max(500, saying(msg`Use at most 500 characters.`))
    // https://github.com@elsewhere.example reads as one site and opens another.
    .refine(
      (url) => !/^\w+:\/\/[^/]*@/.test(url),
      saying(msg`Please leave the user name and password out of the link.`),
    )
    .optional(),
});

export type Project = z.output<typeof projectEntry>;

export const consentInput = z.object({ audience: oneOf(AUDIENCES), granted: z.boolean().default(false) });

export const availabilityInput = z.object({ id, available: z.boolean().default(false) });
