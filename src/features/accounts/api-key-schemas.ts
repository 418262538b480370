import * as z from "zod";
import { id, requiredText } from "~/platform/fields";
import { passwordProofInput } from "./schemas";

export const apiKeyInput = passwordProofInput.extend({
  name: requiredText("Please name the key after what will use it.", 80),
});

export const apiKey = z.object({
  id,
  name: z.string(),
  ending: z.string().describe("The key's last four characters."),
  issuer: z.string(),
  createdAt: z.date(),
  lastUsedAt: z.date().nullable().describe("To the minute."),
});

export type ApiKey = z.output<typeof apiKey>;

export const issuedApiKey = z.object({ id, key: z.string().describe("Shown this once.") });

export type IssuedApiKey = z.output<typeof issuedApiKey>;
