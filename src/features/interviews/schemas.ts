import * as z from "zod";
import { byToken, id, oneOf, optionalText, requiredText, timeZone } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { DECISIONS, DURATIONS, EARLIEST_HOUR, INTERVIEW_STATES, LATEST_HOUR, MAX_RATING } from "./labels";

const NO_TIMEBLOCK = "Please select a timeblock";
const HOURS = `Please choose an hour from ${EARLIEST_HOUR}:00 to ${LATEST_HOUR}:00.`;
const WEEKDAY = "Weekdays are 1 (Monday) to 5 (Friday).";
const DURATION = "Please choose 30 or 60 minutes.";

const hour = z.int(NO_TIMEBLOCK).min(EARLIEST_HOUR, HOURS).max(LATEST_HOUR, HOURS);

export const inquiryInput = z
  .object({
    candidateId: z.uuid("Please choose a candidate."),
    role: requiredText("Please choose a role."),
    weekdays: z
      .array(z.int(WEEKDAY).min(1, WEEKDAY).max(5, WEEKDAY), "Please choose at least one day.")
      .min(1, "Please choose at least one day."),
    startHour: hour,
    endHour: hour,
    durationMinutes: z.int(DURATION).refine((minutes) => DURATIONS.some((allowed) => allowed === minutes), DURATION),
    timeZone,
    meetingUrl: z
      .url({ protocol: /^https$/, normalize: true, error: "Please enter a link that starts with https://." })
      .max(500, "Use at most 500 characters.")
      .optional(),
  })
  .refine(({ startHour, endHour }) => startHour < endHour, {
    path: ["endHour"],
    message: "The end must be after the start.",
  });

export const bookingInput = byToken.extend({
  start: z.iso.datetime({ offset: true, error: NO_TIMEBLOCK }),
  /** The zone to use in the candidate's mail. */
  timeZone: timeZone.optional(),
});

const person = z.object({ id, name: z.string(), title: z.string().nullable() });

export const interview = z.object({
  id,
  state: oneOf(INTERVIEW_STATES),
  role: z.string(),
  company: z.string(),
  candidate: z.object({ id, name: z.string() }),
  interviewer: person,
  startsAt: z.date().nullable(),
  durationMinutes: z.int(),
  meetingUrl: z.string().nullable(),
  /** Null for students, who hear it by mail. */
  decision: z.enum(DECISIONS).nullable(),
  can: z.object({ book: z.boolean(), giveFeedback: z.boolean() }),
});

export type Interview = z.output<typeof interview>;

export const interviewQuery = listQuery.extend({
  open: z.boolean().optional(),
  from: z.date().optional().describe("Only those that start then or later."),
  to: z.date().optional().describe("Only those that start before then."),
});

export const booking = interview
  .pick({ state: true, role: true, company: true, startsAt: true, durationMinutes: true, meetingUrl: true })
  .extend({ interviewer: person.omit({ id: true }), slots: z.array(z.date()) });

export type Booking = z.output<typeof booking>;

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

export const feedbackInput = ratings.extend({
  id,
  optionalComments: optionalText(5000),
  finalDecision: z.enum(DECISIONS, "Please choose a decision."),
  /** The HR user who takes over an accepted candidate. Without one, the interviewer does. */
  hrUserId: id.optional(),
});

export const feedbackForm = z.object({
  interview,
  hrUsers: z.array(person),
  given: z.object({ ratings, comments: z.string().nullable(), decision: z.enum(DECISIONS) }).nullable(),
});

export type FeedbackForm = z.output<typeof feedbackForm>;

export const calendarChoice = z.object({ option: z.enum(["email"]) });
