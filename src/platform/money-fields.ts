import * as z from "zod";
import { withoutInvisibleMarks } from "./invisible-marks";

const MAX_CENTS = 10_000_000;

const AMOUNT = "Please enter an amount from 0 to 100,000.";

export const cents: z.ZodInt = z.int(AMOUNT).min(0, AMOUNT).max(MAX_CENTS, AMOUNT);

/** What people type into a form, as cents. */
export const typedAmount: z.ZodType<number, string> = z
  .string(AMOUNT)
  .overwrite(withoutInvisibleMarks)
  .trim()
  .regex(/^\p{Sc}?(\d{1,3}(,\d{3})?|\d{1,6})(\.\d{1,2})?$/u, AMOUNT)
  .transform((text) => Math.round(Number(text.replace(/[\p{Sc},]/gu, "")) * 100))
  .refine((amount) => amount <= MAX_CENTS, AMOUNT);
