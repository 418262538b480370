import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { id, optionalText, requiredText } from "~/platform/fields";
import { photoFile } from "~/platform/upload-fields";

export const mentorInput = z.object({
  ...EDIT_FIELDS,
  id: id.optional().describe("Changes this mentor. Without it, adds one."),
  name: requiredText("Please enter a name."),
  title: requiredText("Please enter what they do, and where."),
  photo: photoFile.optional(),
  removePhoto: z.boolean().default(false),
});

export const mentor = z.object({
  id,
  name: z.string(),
  title: z.string(),
  photoUrl: z.string().nullable(),
  mentees: z.int(),
});

export type Mentor = z.output<typeof mentor>;

export const mentorshipInput = z.object({
  ...EDIT_FIELDS,
  id,
  mentorId: id.optional().describe("Without it, the candidate has no mentor."),
  recommendation: optionalText(1000),
});

export const mentorship = z.object({ mentorId: id.nullable(), recommendation: z.string().nullable() });

export type Mentorship = z.output<typeof mentorship>;
