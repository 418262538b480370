import * as z from "zod";

export const firstSteps = z.object({
  /** False once they are all done or dismissed, and in a demo. */
  shown: z.boolean(),
  done: z.object({
    brand: z.boolean(),
    pages: z.boolean(),
    privacy: z.boolean(),
    terms: z.boolean(),
    mail: z.boolean(),
    programme: z.boolean(),
    assessment: z.boolean(),
    cohort: z.boolean(),
    people: z.boolean(),
    partner: z.boolean(),
    open: z.boolean(),
    parts: z.boolean(),
    staff: z.boolean(),
    paying: z.boolean(),
  }),
});

export type FirstSteps = z.output<typeof firstSteps>;
