import * as z from "zod";
import { id } from "./fields";

export const school = z.object({ name: z.string(), url: z.string(), timeZone: z.string(), demo: z.boolean() });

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
