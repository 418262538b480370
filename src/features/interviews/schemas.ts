import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import {
  byId,
  byToken,
  calendarDate,
  givenInstant,
  id,
  oneOf,
  optionalText,
  requiredText,
  timeZone,
} from "~/platform/fields";
import { syncedListQuery } from "~/platform/lists";
import { msg } from "~/platform/macros";
import { saying } from "~/platform/words";
import {
  DECISIONS,
  DURATIONS,
  EARLIEST_HOUR,
  INTERVIEW_STATES,
  LATEST_HOUR,
  MAX_COLLEAGUES,
  PROCESS_STATES,
  SIDES,
} from "./labels";

const NO_TIMEBLOCK = msg`Please select a timeblock`;
const HOURS = `Please choose an hour from ${EARLIEST_HOUR}:00 to ${LATEST_HOUR}:00.`;
const WEEKDAY = "Weekdays are 1 (Monday) to 5 (Friday).";
const DURATION = "Please choose 30 or 60 minutes.";

const hour = z.int(saying(NO_TIMEBLOCK)).min(EARLIEST_HOUR, HOURS).max(LATEST_HOUR, HOURS);

const times = z
  .object({
    weekdays: z
      .array(z.int(WEEKDAY).min(1, WEEKDAY).max(5, WEEKDAY), "Please choose at least one day.")
      .min(1, "Please choose at least one day."),
    skippedDates: z
      .array(calendarDate("Please enter a valid date."))
      .max(20)
      .default([])
      .describe("Days to leave out."),
    startHour: hour,
    endHour: hour,
    durationMinutes: z.int(DURATION).refine((minutes) => DURATIONS.some((allowed) => allowed === minutes), DURATION),
    timeZone,
  })
  .refine(({ startHour, endHour }) => startHour < endHour, {
    path: ["endHour"],
    message: "The end must be after the start.",
  });

export type Times = z.output<typeof times>;

export const meetingUrl = z
  .url({ protocol: /^https$/, normalize: true, error: "Please enter a link that starts with https://." })
  .max(500, "Use at most 500 characters.");

const company = {
  colleagueIds: z.array(id).max(MAX_COLLEAGUES, `Please choose at most ${MAX_COLLEAGUES} colleagues.`).default([]),
  meetingUrl: meetingUrl.optional().describe("Without it, the place is the built-in room."),
};

const interviewerId = z.uuid("Please choose a hiring manager.");

export const inquiryInput = times
  .safeExtend({
    candidateId: z.uuid("Please choose a candidate."),
    role: requiredText("Please choose a role."),
    requirementId: id.optional(),
    ...company,
    place: z.enum(["link", "room"]).optional().describe('"link" insists on a meetingUrl.'),
  })
  .refine(({ place, meetingUrl }) => place !== "link" || meetingUrl !== undefined, {
    path: ["meetingUrl"],
    message: "Please enter your meeting link, or choose the interview room.",
  });

export type Inquiry = z.output<typeof inquiryInput>;

export const arrangementInput = inquiryInput.safeExtend({
  interviewerId,
  mailCandidate: z.boolean().default(false).describe("Off when the admin is about to book the time."),
});

export const sentInquiry = z.object({ interviewId: id, held: z.boolean() });

export type SentInquiry = z.output<typeof sentInquiry>;

const note = optionalText(1000).describe("The other side reads it.");

export const offerInput = times.safeExtend({ id, note });

export const panelInput = z.object({ ...EDIT_FIELDS, id, interviewerId, ...company });

export const cancelInput = byId.extend({ note });

export const declineInput = byToken.extend({ note });

const start = z.iso.datetime({ offset: true, ...saying(NO_TIMEBLOCK) });

export const bookingInput = byToken.extend({
  start,
  /** The zone to use in the candidate's mail. */
  timeZone: timeZone.optional(),
});

export const timeInput = byId.extend({ start });

export const holdPolicy = z.object({ hold: z.boolean().default(false) });

export const person = z.object({ id, name: z.string(), title: z.string().nullable() });

export const interview = z.object({
  id,
  state: oneOf(INTERVIEW_STATES),
  /** Booked, and its time has passed. */
  over: z.boolean(),
  decidedEarly: z.boolean().describe("The decision came before its time, so the meeting was canceled."),
  role: z.string(),
  company: z.string(),
  requirement: z.object({ id, position: z.string(), location: z.string() }).nullable(),
  candidate: z.object({ id, name: z.string() }),
  interviewer: person,
  colleagues: z.array(person),
  startsAt: z.date().nullable(),
  /** When an unanswered inquiry runs out. */
  lastSlotAt: z.date(),
  durationMinutes: z.int(),
  meetingUrl: z.string().nullable(),
  endedBy: oneOf(SIDES).nullable(),
  endNote: z.string().nullable(),
  /** Null for students, who hear it by mail. */
  decision: z.enum(DECISIONS).nullable(),
  process: oneOf(PROCESS_STATES)
    .nullable()
    .describe("Where the company stands with the candidate, over all rounds. Null for students."),
  can: z.object({
    book: z.boolean(),
    offerAgain: z.boolean(),
    cancel: z.boolean(),
    approve: z.boolean(),
    giveFeedback: z.boolean(),
    settle: z.boolean().describe("Turn its Pending into another decision."),
  }),
});

export type Interview = z.output<typeof interview>;

export const interviewQuery = syncedListQuery.extend({
  open: z.boolean().optional(),
  state: oneOf(INTERVIEW_STATES).optional(),
  candidateId: id.optional(),
  organizationId: id.optional(),
  from: givenInstant.optional().describe("Only those that start then or later."),
  to: givenInstant.optional().describe("Only those that start before then."),
});

export const booking = interview
  .pick({
    state: true,
    decidedEarly: true,
    role: true,
    company: true,
    startsAt: true,
    durationMinutes: true,
    meetingUrl: true,
    endedBy: true,
    endNote: true,
  })
  .extend({
    interviewer: person.omit({ id: true }),
    colleagues: z.array(person.omit({ id: true })),
    /** The zone that the candidate chose when booking. */
    candidateZone: z.string().nullable(),
    /** Whether it can still be booked, moved or declined. */
    open: z.boolean(),
    slots: z.array(z.date()),
    /** There are no slots for now, because an attendee's connected calendar cannot be read. */
    calendarUnknown: z.boolean(),
  });

export type Booking = z.output<typeof booking>;

const usualTimes = z.object({
  weekdays: z.array(z.int()),
  startHour: z.int(),
  endHour: z.int(),
  durationMinutes: z.int(),
  timeZone: z.string(),
});

export type UsualTimes = z.output<typeof usualTimes>;

export const inquiryOptions = z.object({
  /** The fixed roles, then the positions of the school's own programmes. */
  roles: z.array(z.string()),
  team: z.array(person.extend({ manages: z.boolean() })),
  requirements: z.array(interview.shape.requirement.unwrap()),
  /** What the interviewer offered last. */
  usual: usualTimes.nullable(),
  /** The company's open inquiry or interview with the candidate that was asked about, which rules out another. */
  openInterviewId: id.nullable(),
  linkAdvised: z.boolean().describe("The school has no relay, so a call in the built-in room may not connect."),
  refusal: z.string().nullable().describe("Why else that candidate cannot be asked."),
});

export type InquiryOptions = z.output<typeof inquiryOptions>;

export const schedule = z.object({
  interview,
  slots: z.array(z.date()),
  calendarUnknown: z.boolean(),
  times: usualTimes,
  team: inquiryOptions.shape.team,
});

export type Schedule = z.output<typeof schedule>;
