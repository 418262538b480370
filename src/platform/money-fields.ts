import { z } from "zod";
import { msg } from "~/platform/macros";
import { saying } from "./words";

/** What a column holds. In some currencies tuition runs to many millions. */
const MAX_CENTS = 2_000_000_000;

const AMOUNT = msg`Please enter an amount in figures, with no more decimals than the currency has.`;

export const cents: z.ZodInt = z
  .int(saying(AMOUNT))
  .min(0, saying(AMOUNT))
  .max(MAX_CENTS, saying(msg`That amount is too large.`));
