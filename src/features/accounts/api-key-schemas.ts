import * as z from "zod";
import { calendarDate, id, requiredText } from "~/platform/fields";
import { PERMISSIONS } from "~/platform/permissions";
import { passwordProofInput } from "./schemas";

export const apiKeyInput = passwordProofInput.extend({
  name: requiredText("Please name the key after what will use it.", 80),
  permissions: z
    .array(z.enum(PERMISSIONS))
    .min(1, "Please choose at least one.")
    .optional()
    .describe("With what they bring along. Without them, the key may do whatever its issuer may."),
  expiresOn: calendarDate("Please enter a valid date, or leave it empty.").optional().describe("Its last day."),
});

/** A form cannot tell "none" from "not said", and none must not become all. */
export const apiKeyForm = apiKeyInput
  .extend({ permissions: z.array(z.enum(PERMISSIONS)).default([]), reach: z.enum(["chosen", "all"]) })
  .refine(({ reach, permissions }) => reach === "all" || permissions.length > 0, {
    path: ["permissions"],
    message: "Please choose at least one.",
  })
  .transform(({ reach, permissions, ...key }) => ({ ...key, permissions: reach === "all" ? undefined : permissions }));

export const apiKey = z.object({
  id,
  name: z.string(),
  ending: z.string().describe("The key's last four characters."),
  issuer: z.string(),
  permissions: z.array(z.string()).nullable().describe("Null is whatever its issuer may do."),
  expiresOn: z.string().nullable(),
  createdAt: z.date(),
  lastUsedAt: z.date().nullable().describe("To the minute."),
});

export type ApiKey = z.output<typeof apiKey>;

export const issuedApiKey = z.object({ id, key: z.string().describe("Shown this once.") });

export type IssuedApiKey = z.output<typeof issuedApiKey>;
