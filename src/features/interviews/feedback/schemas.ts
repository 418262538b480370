import * as z from "zod";
import { DECISIONS, MAX_COMMENTS, MAX_RATING } from "~/features/interviews/labels";
import { interview, person } from "~/features/interviews/schemas";
import { byId, calendarDate, id, optionalText } from "~/platform/fields";

const RATING = `Please rate from 0 to ${MAX_RATING}.`;

const rating = z.int(RATING).min(0, RATING).max(MAX_RATING, RATING);

export const ratings = z.object({
  communicationSkills: rating,
  technicalDepth: rating,
  technicalBreadth: rating,
  problemSolvingSkills: rating,
  fundamentalConcepts: rating,
});

export type Ratings = z.output<typeof ratings>;

const verdict = z.object({
  finalDecision: z.enum(DECISIONS, "Please choose a decision."),
  hrUserId: id.optional().describe("With Accepted: the HR user who takes over. Without one, the interviewer does."),
  newMeeting: calendarDate("Please enter a valid date.")
    .optional()
    .describe("With Pending: invites the candidate to another round, from this day on."),
});

export type Verdict = z.output<typeof verdict>;

const answers = ratings.extend({ optionalComments: optionalText(MAX_COMMENTS), ...verdict.shape });

export const feedbackInput = answers.extend({ id });

export const decisionInput = verdict.extend({ id });

/** An empty `hrUserId` is the choice of nobody. */
const feedbackDraft = answers.partial().extend({
  hrUserId: z.union([id, z.literal("")]).optional(),
  newMeeting: optionalText(20),
});

export type FeedbackDraft = z.output<typeof feedbackDraft>;

export const draftInput = byId.extend({ draft: feedbackDraft });

const given = z.object({
  author: z.string(),
  /** The lead interviewer's. The others' decisions are advice. */
  deciding: z.boolean(),
  ratings,
  comments: z.string().nullable(),
  decision: z.enum(DECISIONS),
  handedTo: z.string().nullable(),
  newMeeting: z.string().nullable(),
});

export type GivenFeedback = z.output<typeof given>;

export const feedbackForm = z.object({
  interview,
  leads: z.boolean(),
  begun: z.boolean(),
  /** The days from which a next round can be offered. */
  nextRound: z.object({ min: z.string(), max: z.string() }),
  hrUsers: z.array(person),
  draft: feedbackDraft,
  given: given.nullable(),
  /** The lead reads them at once, and colleagues after giving their own. */
  others: z.array(given),
});

export type FeedbackForm = z.output<typeof feedbackForm>;
