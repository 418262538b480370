import * as z from "zod";
import { candidateSummary } from "~/features/candidates/views";
import { meetingUrl } from "~/features/interviews/schemas";
import { LANGUAGES } from "~/platform/code";
import { byId, id, isStorable, oneOf, requiredText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { msg } from "~/platform/macros";
import { richText } from "~/platform/rich-text";
import { saying } from "~/platform/words";
import { MAX_CHAT_LENGTH } from "./labels";

export const media = z.object({ microphone: z.boolean(), camera: z.boolean(), screen: z.boolean() });

export type MediaState = z.output<typeof media>;

export const room = z.object({
  mayJoin: z.boolean(),
  mayGiveLink: z.boolean(),
  /** The names of those who are in it now. */
  present: z.array(z.string()),
  pad: z.object({ language: oneOf(LANGUAGES), code: z.string() }),
  /** For the company, while the candidate is shown to employers. */
  candidate: candidateSummary.nullable(),
});

export type Room = z.output<typeof room>;

export const schoolRoom = room.extend({
  name: z.string().describe("The caller's."),
  startsAt: z.date(),
  meetingUrl: z.string().nullable(),
});

export type SchoolRoom = z.output<typeof schoolRoom>;

const iceServer = z.object({
  urls: z.array(z.string()),
  username: z.string().optional(),
  credential: z.string().optional(),
});

export const iceSettings = z.object({ iceServers: z.array(iceServer), iceTransportPolicy: z.enum(["all", "relay"]) });

export type IceSettings = z.output<typeof iceSettings>;

export const chatInput = byId.extend({
  lineId: id.describe("Made up by the sender. Sending the same one again adds nothing."),
  text: requiredText(msg`Please write a message.`, MAX_CHAT_LENGTH),
});

export const linkInput = byId.extend({ meetingUrl });

export const padRunInput = byId.extend({
  language: oneOf(LANGUAGES, msg`Please choose a language.`),
  code: z
    .string()
    .refine(isStorable, saying(msg`Remove the hidden control characters.`))
    .refine(
      (code) => new TextEncoder().encode(code).length <= LIMITS.codeBytes,
      saying(msg`The code is too long. The limit is ${LIMITS.codeBytes / 1024} KB.`),
    ),
});

export const padRun = z.object({ outcome: z.string(), stdout: z.string(), stderr: z.string() });

export const notes = z.object({ body: richText, revision: z.int().min(0).max(2_000_000_000) });

export type Notes = z.output<typeof notes>;

export const notesInput = byId.extend(notes.shape);
