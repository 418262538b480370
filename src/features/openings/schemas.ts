import { z } from "zod";
import { candidateSummary } from "~/features/candidates/views";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { typedAmount } from "~/features/placements/pay";
import { WORKPLACES } from "~/features/talent/labels";
import { match } from "~/features/talent/schemas";
import { webAddress } from "~/platform/contact-fields";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { byId, calendarDate, id, oneOf, optionalText, paragraphs, requiredText } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { APPLICATION_STATES, POSTING_STATES } from "./labels";

const AMOUNT = "Please enter an amount in figures alone, such as 24.50 or 52,000.";

const amount = z.preprocess(
  typedAmount,
  z.number(AMOUNT).positive(AMOUNT).max(10_000_000, AMOUNT).multipleOf(0.01, AMOUNT),
);

const terms = z.object({
  title: requiredText("Please enter the job title."),
  description: requiredText("Please describe the job.", 8000).overwrite((typed) => typed.replaceAll("\r\n", "\n")),
  employmentType: oneOf(EMPLOYMENT_TYPES, "Please choose an employment type."),
  payPer: z.enum(["hour", "year"]).default("year"),
  payFrom: amount.optional().describe("In units of the school's currency. A company must give it."),
  payTo: amount.optional().describe("For a range."),
  closesOn: calendarDate("Please enter the last day to apply.").describe(
    "The last day to apply, in the school's zone.",
  ),
});

export type PostingTerms = z.output<typeof terms>;

const repeatable = { id: id.optional().describe("Made up by the sender. Sending the same one again adds nothing.") };

export const publishingInput = terms.extend({ ...repeatable, requirementId: z.uuid("Please choose a requirement.") });

/** What a requirement says for a job that was published from one. */
const placing = z.object({
  course: requiredText("Please choose a program."),
  location: requiredText("Please enter a location."),
  workplace: oneOf(WORKPLACES).default("onSite"),
  skills: optionalText(2000).describe("Separated by commas."),
  url: webAddress.optional().describe("For a job that is applied for elsewhere."),
  company: optionalText().describe("For such a job, at a company that is no partner."),
});

export type Placing = z.output<typeof placing>;

export const schoolPostingInput = terms.extend({ ...repeatable, ...placing.shape, organizationId: id.optional() });

export const postingEditInput = terms.extend({ id, ...EDIT_FIELDS });

export const schoolPostingEditInput = postingEditInput.extend(placing.shape);

export const postingApprovalInput = byId.extend({
  revision: z.int().describe("As it was read. A job that has changed since is not approved."),
});

export const postingClosingInput = byId.extend({
  reason: optionalText(500).describe("From the school, the company reads it."),
});

export const jobPolicy = z.object({ hold: z.boolean().default(false) });

const job = z.object({
  id,
  state: oneOf(POSTING_STATES),
  company: z.string(),
  title: z.string(),
  description: z.string(),
  employmentType: oneOf(EMPLOYMENT_TYPES),
  payPer: z.enum(["hour", "year"]),
  payFrom: z.number().nullable(),
  payTo: z.number().nullable(),
  location: z.string(),
  workplace: oneOf(WORKPLACES),
  skills: z.array(z.string()),
  closesOn: z.string(),
  url: z.string().nullable(),
});

export type PostedJob = z.output<typeof job>;

export const posting = job.extend({
  organizationId: id.nullable(),
  requirementId: id.nullable(),
  course: z.string().nullable(),
  revision: z.int(),
  closedBecause: z.string().nullable(),
  hasLogin: z.boolean().describe("Somebody at the company can sign in. If not, the school answers the applicants."),
  withinLimit: z.boolean().describe("False where a member of staff may only answer their own people's applications."),
  applicants: z.int(),
  undecided: z.int().describe("Applications that have not ended."),
});

export type Posting = z.output<typeof posting>;

export const postingQuery = listQuery.extend({ state: oneOf(POSTING_STATES).optional() });

export const boardQuery = listQuery.extend({
  workplace: oneOf(WORKPLACES).optional(),
  employmentType: oneOf(EMPLOYMENT_TYPES).optional(),
});

export const boardJob = job.extend({
  match,
  application: oneOf(APPLICATION_STATES).nullable(),
  noted: z.boolean().describe("For a job elsewhere: it is in their own log."),
  canApply: z.boolean(),
});

export type BoardJob = z.output<typeof boardJob>;

export const jobApplicationInput = byId.extend({ note: paragraphs(1000).describe("The company reads it.") });

export const byApplication = z.object({ applicationId: id });

export const turningDownInput = byApplication.extend({ note: paragraphs(1000).describe("The applicant reads it.") });

export const jobApplication = z.object({
  id,
  jobId: id,
  title: z.string(),
  company: z.string(),
  state: oneOf(APPLICATION_STATES),
  appliedAt: z.date(),
  answer: z.string().nullable(),
  ended: z.boolean(),
});

export type JobApplication = z.output<typeof jobApplication>;

export const applicantQuery = listQuery.omit({ q: true }).extend({ id });

export const jobApplicant = z.object({
  id,
  state: oneOf(APPLICATION_STATES),
  appliedAt: z.date(),
  name: z.string().nullable().describe("A hire keeps theirs."),
  canTurnDown: z.boolean(),
  candidate: candidateSummary.nullable().describe("Null once the company may no longer see them."),
  match: match.nullable(),
  note: z.string().nullable(),
});

export type JobApplicant = z.output<typeof jobApplicant>;
