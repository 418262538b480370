import { z } from "zod";
import { jobInput, placement } from "~/features/placements/job-schemas";
import { calendarDate, id, oneOf, optionalText, requiredText } from "~/platform/fields";
import { msg } from "~/platform/macros";
import { CLAIM_STATES, LEAD_STEPS } from "./labels";
import { jobApplication } from "./schemas";

const step = {
  step: oneOf(LEAD_STEPS).default("applied"),
  on: calendarDate(msg`Please enter a valid date.`).optional().describe("Without it, today."),
};

export const leadInput = z.object({
  id: id.optional().describe("Made up by the sender. Sending the same one again adds nothing."),
  company: requiredText(msg`Please enter the employer.`),
  role: optionalText(),
  jobId: id.optional().describe("The job on the board that is applied for elsewhere."),
  ...step,
});

export const byLead = z.object({ leadId: id });

export const leadStepInput = byLead.extend(step);

const lead = z.object({
  id,
  company: z.string(),
  role: z.string().nullable(),
  step: oneOf(LEAD_STEPS),
  appliedOn: z.string().nullable(),
  interviewsOn: z.array(z.string()),
});

export type Lead = z.output<typeof lead>;

export const byClaim = z.object({ claimId: id });

export const claimConfirmationInput = byClaim.extend({
  ...jobInput.shape,
  revision: z.int().optional().describe("As it was read. One that has changed since is not confirmed."),
  evidence: optionalText(1000).describe("How the school knows, such as an offer letter that it has seen."),
});

export const claimDismissalInput = byClaim.extend({
  reason: requiredText("Please say why.", 500).describe("The student reads it."),
});

export const claim = placement
  .pick({
    id: true,
    role: true,
    employmentType: true,
    inField: true,
    startsOn: true,
    yearlyPayCents: true,
    hourlyPayCents: true,
    weeklyHours: true,
  })
  .extend({
    employerName: z.string(),
    candidate: z.object({ id, name: z.string() }),
    state: oneOf(CLAIM_STATES),
    revision: z.int(),
    dismissedBecause: z.string().nullable(),
  });

export type JobClaim = z.output<typeof claim>;

export const jobSearch = z.object({
  applications: z.array(jobApplication),
  leads: z.array(lead),
  claims: z.array(claim),
});

export type JobSearch = z.output<typeof jobSearch>;
