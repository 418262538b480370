import { z } from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import {
  asJson,
  byId,
  byToken,
  calendarDate,
  id,
  oneOf,
  optionalText,
  paragraphs,
  requiredText,
  timeZone,
  wholeNumber,
} from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { msg } from "~/platform/macros";
import { saying } from "~/platform/words";
import { APPOINTMENT_STATES, PURPOSES } from "./labels";

const hour = wholeNumber("an hour", 0, 23);

const weeklyHours = z
  .object({
    weekdays: z
      .array(wholeNumber("a day", 0, 6))
      .min(1, "Choose at least one day.")
      .max(7)
      .describe("From 0 for Sunday."),
    startHour: hour,
    endHour: hour,
    place: optionalText(300).describe("An address or a link. Without it, the school's interview room."),
  })
  .refine(({ startHour, endHour }) => startHour < endHour, "They must end after they begin.");

export type WeeklyHours = z.output<typeof weeklyHours>;

const weekly = z.array(weeklyHours).max(14, "Use at most 14 sets of hours.");

const daysOff = z.array(calendarDate("Please enter a valid date.")).max(200, "List at most 200 days off.");

export const officeHours = z.object({ weekly, daysOff, timeZone });

export type OfficeHours = z.output<typeof officeHours>;

export const byPurpose = z.object({ purpose: z.enum(PURPOSES).default("admission") });

export const hoursInput = officeHours.extend({ ...byPurpose.shape, ...EDIT_FIELDS, daysOff: daysOff.default([]) });

export const hoursForm = hoursInput.extend({ weekly: asJson(weekly), daysOff: asJson(daysOff) });

const clock = z.iso.time({ precision: -1, error: "Please enter a time." });

export const sessionInput = z
  .object({
    ...EDIT_FIELDS,
    id: id
      .optional()
      .describe("Of the session to change. A new one may be given its own, so that a repeat adds nothing."),
    course: optionalText().describe("Without it, it counts for every program."),
    date: calendarDate("Please enter a valid date.").describe("In the school's zone, as are the times."),
    startTime: clock,
    endTime: clock,
    seats: wholeNumber("seats", 1, 1000),
    place: requiredText("Please enter an address or a link.", 300),
  })
  .refine(({ startTime, endTime }) => startTime < endTime, {
    path: ["endTime"],
    error: "It must end after it begins.",
  });

export const infoSession = z.object({
  id,
  course: z.string().nullable(),
  courseName: z.string().nullable(),
  startsAt: z.date(),
  endsAt: z.date(),
  seats: z.int(),
  taken: z.int(),
  place: z.string(),
  host: z.string().nullable(),
});

export type InfoSession = z.output<typeof infoSession>;

export const appointmentQuery = listQuery.extend({
  candidateId: id.optional(),
  sessionId: id.optional(),
  interviews: z.boolean().default(false).describe("Leave out places in sessions."),
  own: z.boolean().default(false).describe("Only those that the caller holds."),
  open: z.boolean().default(false).describe("Only those that are booked, and not yet marked."),
});

export const appointment = z.object({
  id,
  candidateId: id,
  name: z.string(),
  course: z.string(),
  courseName: z.string(),
  stepId: z.string(),
  sessionId: id.nullable(),
  host: z.string().nullable(),
  own: z.boolean(),
  status: oneOf(APPOINTMENT_STATES),
  startsAt: z.date(),
  begun: z.boolean(),
  place: z.string().nullable(),
  note: z.string().nullable(),
});

export type Appointment = z.output<typeof appointment>;

export const markInput = byId.extend({
  status: z.enum(["attended", "no_show", "canceled"]),
  note: paragraphs(5000).describe("For staff only."),
});

const offeredSession = infoSession
  .pick({ id: true, startsAt: true, endsAt: true, place: true })
  .extend({ free: z.int() });

export const meetingChoices = z.object({
  booked: z
    .object({
      isSession: z.boolean(),
      startsAt: z.date(),
      place: z.string().nullable(),
      host: z.string().nullable(),
      timeZone: z.string().nullable(),
      changeable: z.boolean(),
    })
    .nullable(),
  slots: z.array(z.date()),
  sessions: z.array(offeredSession),
});

export type MeetingChoices = z.output<typeof meetingChoices>;

export const placeInput = byToken.extend({
  sessionId: z.uuid(saying(msg`Please choose a session.`)),
  timeZone: timeZone.optional(),
});
