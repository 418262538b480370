import * as z from "zod";
import { id, requiredText } from "~/platform/fields";

export const grantInput = z.object({
  userId: z.uuid("Please choose who needs it."),
  reason: requiredText("Please say what they need it for.", 300),
});

export const grants = z.object({
  items: z.array(z.object({ userId: id, name: z.string(), reason: z.string(), grantedAt: z.date() })),
  eligible: z.array(z.object({ id, name: z.string() })).describe("Who could be given it."),
});

export type Grants = z.output<typeof grants>;
