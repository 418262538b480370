import * as z from "zod";
import type { Parts } from "./edits";

// Apart from edits.ts, which public pages load and which must not bring Zod with it.

const UNREADABLE = "This form is out of date. Please load it again.";

const parts = z.record(z.string(), z.unknown(), UNREADABLE);

/** A form sends it as JSON. */
const partsAsText = z.string().transform((json, context): Parts => {
  try {
    return parts.parse(JSON.parse(json));
  } catch {
    context.addIssue(UNREADABLE);
    return z.NEVER;
  }
});

/** For `extend`. */
export const EDIT_FIELDS = {
  was: z
    .union([partsAsText, parts], UNREADABLE)
    .optional()
    .describe("The fields as you read them. Then only those that you changed are written. Without it, all are."),
  overwrite: z.boolean().default(false).describe("Save even what somebody else has changed since."),
};
