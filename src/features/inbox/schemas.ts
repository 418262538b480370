import * as z from "zod";
import { choiceCode } from "~/platform/choice-fields";
import { emailAddress, honeypot, id, oneOf, requiredText } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { msg } from "~/platform/macros";
import { resumeFile } from "~/platform/upload-fields";
import { HANDLING_STATES, MESSAGE_KINDS, SENDER_TYPES, VISITOR_TYPES } from "./labels";

const first = requiredText(msg`Please enter your first name.`);

const last = requiredText(msg`Please enter your last name.`);

export const helpInput = z.object({ message: requiredText(msg`Please enter a message.`, 5000) });

export const contactInput = helpInput.extend({
  firstName: first,
  lastName: last,
  email: emailAddress(),
  whoAreYou: oneOf(VISITOR_TYPES, msg`Please tell us who you are.`),
  kind: z.enum(["contact", "partner"]).default("contact"),
  ...honeypot,
});

export const internshipInput = z.object({
  first,
  last,
  email: emailAddress(),
  position: choiceCode(msg`Please choose a position.`),
  hearAbout: choiceCode(msg`Please choose from the list.`).optional(),
  resume: resumeFile(msg`Please complete all fields and upload your resume.`),
  ...honeypot,
});

export const handledInput = z.object({ id, handled: z.boolean().default(false) });

export const inboxQuery = listQuery.extend({ state: oneOf(HANDLING_STATES).optional() });

export const messageQuery = inboxQuery.extend({
  kind: oneOf(MESSAGE_KINDS).optional(),
  whoAreYou: oneOf(SENDER_TYPES).optional(),
});

export const internshipQuery = inboxQuery.extend({ position: choiceCode().optional() });

export const inboxItem = z.object({ id, email: z.string(), createdAt: z.date(), handledAt: z.date().nullable() });

export type InboxItem = z.output<typeof inboxItem>;

export const message = inboxItem.extend({
  kind: oneOf(MESSAGE_KINDS),
  firstName: z.string(),
  lastName: z.string(),
  whoAreYou: oneOf(SENDER_TYPES),
  message: z.string(),
  answers: z.array(z.object({ id, text: z.string(), by: z.string(), createdAt: z.date() })),
});

export type Message = z.output<typeof message>;

export const internshipApplication = inboxItem.extend({
  first: z.string(),
  last: z.string(),
  position: z.string(),
  hearAbout: z.string().nullable(),
  resumeName: z.string(),
  resumeUrl: z.string(),
});

export type InternshipApplication = z.output<typeof internshipApplication>;

/** @english */
export const inboxAnswerInput = z.object({ id, text: requiredText("Please write the answer.", 10_000) });
