import * as z from "zod";
import { publicKey, scoreSoFar } from "~/features/assessments/schemas";
import { RELOCATE } from "~/features/candidates/background-labels";
import { labelledAnswers } from "~/features/school/field-schemas";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { calendarDate, id, oneOf, optionalText, requiredText, wholeNumber, writtenText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { syncedListQuery } from "~/platform/lists";
import { unknownPlaceholder } from "~/platform/text-marks";
import { PLACEHOLDERS } from "./decision-mails";
import { CASE_STATES, OUTCOMES } from "./labels";
import { applicantStatus } from "./steps/status-schemas";

const party = z.enum(["applicant", "school", "meeting"]);

export const caseQuery = syncedListQuery.extend({
  candidateId: id.optional(),
  state: oneOf(CASE_STATES).optional(),
  course: optionalText(),
  stepId: optionalText(40).describe(
    "Of a step, or `offer` for seats that are not accepted yet. With it, `state` is `in_step` or left out.",
  ),
  campusId: id.optional(),
});

export const caseSummary = z.object({
  id,
  candidateId: id,
  first: z.string(),
  last: z.string(),
  email: z.string(),
  photoUrl: z.string().nullable(),
  course: z.string(),
  courseName: z.string(),
  state: oneOf(CASE_STATES),
  since: z.date(),
  /** Null when the school owes them no answer. */
  businessDaysWaiting: z.int().nullable(),
  attemptId: id.nullable(),
  score: z.int().nullable(),
  outOf: z.int().nullable(),
  passedWithPublicKey: publicKey,
  soFar: scoreSoFar.nullable().describe("While coding tasks wait for their scores."),
  disputed: z.boolean().describe("They say that somebody else made the attempt, and no admin has decided on that."),
  wantedCampusId: id.nullable().describe("The campus that they chose in their application."),
  cohort: z.string().nullable(),
  reservePlace: z.int().nullable().describe("On the cohort's reserve list, from 1."),
  needsAccommodation: z.boolean(),
  hasAssessment: z.boolean(),
  nameless: z.boolean().describe("The school hides names until it has decided."),
  step: z
    .object({
      id: z.string(),
      title: z.string(),
      waitingOn: party,
      meetingAt: z.date().nullable(),
      days: z.int(),
      reviewers: z.array(z.string()).describe("Those who have yet to score."),
      lastDay: z.string().nullable().describe("Of an offer."),
    })
    .nullable(),
  flags: z.array(z.string()).describe("The rules of eligibility that are not met, and not overruled."),
});

export type CaseSummary = z.output<typeof caseSummary>;

const period = { start: z.string(), end: z.string().nullish() };

export const caseDetails = caseSummary.extend({
  application: z
    .object({
      submittedAt: z.date(),
      confirmed: z.boolean(),
      formVersion: z.int().nullable().describe("What its form did not ask is left out."),
      phone: z.string().optional(),
      location: z.string().optional(),
      links: z.array(z.string()),
      fields: labelledAnswers.describe("As they were worded then. Sensitive ones are not among them."),
      relocate: oneOf(RELOCATE).optional(),
      hearAbout: z.string().optional(),
      bootCamp: z.string().optional(),
      campus: z.string().optional(),
      seeksWork: z.enum(["yes", "no"]).optional(),
      accommodation: z.string().optional(),
      education: z.array(z.object({ institution: z.string(), degree: z.string(), ...period })),
      experience: z.array(z.object({ title: z.string(), company: z.string(), ...period })),
      resume: z.object({ name: z.string(), contentType: z.string(), url: z.string() }).nullable(),
    })
    .nullable(),
  decisions: z.array(
    z.object({
      id,
      outcome: oneOf(CASE_STATES),
      note: z.string().nullable(),
      by: z.string().nullable(),
      decidedAt: z.date(),
    }),
  ),
});

export type CaseDetails = z.output<typeof caseDetails>;

export const caseCounts = z.object({
  states: z.record(oneOf(CASE_STATES), z.int()),
  /** Ready for a decision for longer than was promised. */
  overdue: z.int(),
  steps: z.array(
    z.object({
      course: z.string(),
      courseName: z.string(),
      stepId: z.string(),
      title: z.string(),
      total: z.int(),
      onSchool: z.int(),
    }),
  ),
});

export type CaseCounts = z.output<typeof caseCounts>;

const template = (missing: string, max: number): z.ZodString =>
  requiredText(missing, max).superRefine((text, context) => {
    const unknown = unknownPlaceholder(text, PLACEHOLDERS);
    if (unknown)
      context.addIssue(`${unknown} is not known. Use ${PLACEHOLDERS.map((name) => `{${name}}`).join(", ")}.`);
  });

const mailText = z.object({
  subject: template("Please enter a subject.", 200),
  message: template("Please enter the message.", 5000),
});

export const decisionInput = z.object({
  caseIds: z
    .array(id)
    .min(1, "Please choose somebody.")
    .max(LIMITS.pageSize, `Decide on at most ${LIMITS.pageSize} people at once.`),
  outcome: oneOf(OUTCOMES),
  seenAs: oneOf(CASE_STATES).optional().describe("Skip whoever has left this state since the queue was read."),
  cohortId: id.optional().describe("For an admission. Without it the person is admitted, and given a seat later."),
  lastDay: calendarDate("Please enter a valid date.")
    .optional()
    .describe("To accept the seat on. Without it, the program's days count."),
  note: optionalText(2000),
  mail: mailText.optional().describe("Without it, the school's usual text is sent."),
  silent: z.boolean().default(false).describe("Send no mail."),
  keepAsUsual: z.boolean().default(false).describe("Make `mail` the usual text for this outcome."),
});

export type DecisionInput = z.output<typeof decisionInput>;

export const decisionResults = z.object({
  results: z.array(
    z.object({ caseId: id, name: z.string(), state: oneOf(CASE_STATES), skippedBecause: z.string().optional() }),
  ),
});

export type DecisionResults = z.output<typeof decisionResults>;

const WAIT = "Please enter days from 0 to 730.";

const admissionRulesInput = z.object({
  automaticSeats: z.boolean().default(false),
  showPhotos: z.boolean().optional().describe("Of applicants, to those who review and decide."),
  hideNames: z.boolean().optional(),
  retryWaitDays: z.int(WAIT).min(0, WAIT).max(730, WAIT),
  answerDays: z
    .object({ from: wholeNumber("business days", 1, 120), to: wholeNumber("business days", 1, 120) })
    .refine(({ from, to }) => from <= to, { path: ["to"], message: "This must not be fewer than the first." })
    .optional(),
  assessmentMinutes: wholeNumber("minutes", 1, 1440).optional(),
});

export const admissionRules = admissionRulesInput.extend({
  offerDays: z.record(z.string(), z.int()).describe("To accept a seat in, by program."),
  mails: z.record(oneOf(OUTCOMES), z.object({ subject: z.string(), message: z.string() })),
});

export type AdmissionRules = z.output<typeof admissionRules>;

export const openingInput = z.object({
  course: requiredText("Please choose a program."),
  open: z.boolean().default(false),
});

export const seatOffer = z.object({
  first: z.string(),
  courseName: writtenText,
  cohort: writtenText.nullable(),
  state: z.enum(["open", "declined", "closed"]),
  offer: applicantStatus.shape.offer,
});

export type SeatOffer = z.output<typeof seatOffer>;

export const admissionRulesEdit = admissionRulesInput.extend(EDIT_FIELDS);

export const admissionRulesForm = admissionRulesEdit.extend({
  showPhotos: z.boolean().default(false),
  hideNames: z.boolean().default(false),
});
