import * as z from "zod";
import { track } from "~/features/assessments/schemas";
import { emailAddress, id, isStorable, requiredText, writtenText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { msg } from "~/platform/macros";
import { upload } from "~/platform/upload-fields";

const key = id.describe("Made up by the sender, who may write the draft with it.");

const inputName = z.string().max(100).refine(isStorable);

export const draftInput = z.object({
  key,
  known: z.boolean().default(false).describe("The draft was saved before. One that is gone is then not made anew."),
  email: emailAddress(),
  course: requiredText(msg`Please choose a program.`),
  track,
  typed: z
    .record(inputName, z.string().max(5000, "Use at most 5000 characters.").refine(isStorable))
    .refine((typed) => JSON.stringify(typed).length <= 100_000, "This is too much to keep as a draft.")
    .describe("By the names of the inputs. Demographic and sensitive answers are dropped."),
});

export const draftFileInput = z.object({
  key,
  name: inputName,
  file: upload(msg`Please choose a file.`, LIMITS.photoBytes),
});

export const byDraftKey = z.object({ key });

export const linkedDraft = z.object({ courseName: writtenText, savedAt: z.date() });

export type LinkedDraft = z.output<typeof linkedDraft>;

export const resumedDraft = z.object({
  key,
  course: z.string(),
  track,
  typed: z.record(z.string(), z.string()),
  files: z.record(z.string(), z.string()).describe("Their names, by the names of the inputs."),
});

export type ResumedDraft = z.output<typeof resumedDraft>;
