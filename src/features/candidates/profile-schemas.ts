import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { oneOf, optionalText, requiredText } from "~/platform/fields";
import { msg } from "~/platform/macros";
import { photoFile, presentationFile, resumeFile } from "~/platform/upload-fields";
import { saying } from "~/platform/words";
import { MAX_BACKGROUND_ENTRIES, RELOCATE } from "./background-labels";
import { MAX_ENTRIES_HELD, MAX_PROJECTS, MAX_SKILLS, PROFILE_FILES, tooManyEntries } from "./labels";
import { educationEntry, experienceEntry, projectEntry } from "./schemas";
import { splitSkills } from "./skills";

// The sections of a student's own profile. Each replaces its section whole.

export const aboutInput = z.object({
  ...EDIT_FIELDS,
  headline: optionalText(160),
  desiredRole: optionalText(),
  location: optionalText(),
  relocate: oneOf(RELOCATE, msg`Please choose one of the answers.`).optional(),
});

/** Saving enforces `most`, which depends on what the record holds. */
function upTo<Entry extends z.ZodType>(most: number, entry: Entry): z.ZodDefault<z.ZodArray<Entry>> {
  return z
    .array(entry)
    .max(MAX_ENTRIES_HELD, saying(tooManyEntries(most)))
    .default([]);
}

export const educationInput = z.object({ ...EDIT_FIELDS, education: upTo(MAX_BACKGROUND_ENTRIES, educationEntry) });

export const experienceInput = z.object({ ...EDIT_FIELDS, experience: upTo(MAX_BACKGROUND_ENTRIES, experienceEntry) });

const MAX_SKILL_LENGTH = 40;

/** The limits are on the list, because a form shows it as one field. */
export const skillsInput = z.object({
  ...EDIT_FIELDS,
  skills: z
    .array(requiredText("A skill cannot be empty.", 10_000))
    .max(MAX_SKILLS, `List at most ${MAX_SKILLS} skills.`)
    .refine(
      (skills) => skills.every((skill) => skill.length <= MAX_SKILL_LENGTH),
      `Keep each skill to ${MAX_SKILL_LENGTH} characters, with commas between them.`,
    ),
});

export const skillsForm = z.object({
  ...EDIT_FIELDS,
  skills: optionalText(10_000).transform((text = "") => splitSkills(text)),
});

export const projectsInput = z.object({ ...EDIT_FIELDS, projects: upTo(MAX_PROJECTS, projectEntry) });

export const fileInput = z.discriminatedUnion(
  "kind",
  [
    z.object({ kind: z.literal("resume"), file: resumeFile() }),
    z.object({ kind: z.literal("photo"), file: photoFile }),
    z.object({ kind: z.literal("presentation"), file: presentationFile }),
  ],
  saying(msg`Use resume, photo or presentation. A video goes to /me/video.`),
);

export const fileKindInput = z.object({ kind: oneOf(PROFILE_FILES) });
