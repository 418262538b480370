import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { calendarDate, id, oneOf, optionalText, requiredText, wholeNumber, writtenText } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { clockIn, dateIn } from "~/platform/time";
import { EVENT_KINDS } from "./labels";

const clockTime = (message: string): z.ZodISOTime => z.iso.time({ precision: -1, error: message });

/** The day and times are those of the cohort's zone. */
const details = z
  .object({
    kind: oneOf(EVENT_KINDS, "Please choose a kind."),
    title: requiredText("Please enter a title."),
    place: optionalText(500),
    date: calendarDate("Please enter the day."),
    startTime: clockTime("Please enter when it starts, such as 09:30."),
    endTime: clockTime("Please enter when it ends, such as 11:00."),
  })
  .refine(({ startTime, endTime }) => startTime < endTime, {
    path: ["endTime"],
    message: "It must end after it starts.",
  });

export type EventDetails = z.output<typeof details>;

export const eventInput = details.safeExtend({
  id: id.describe("The cohort."),
  weekly: z.boolean().default(false),
  weekdays: z
    .array(wholeNumber("a day", 0, 6))
    .max(7)
    .default([])
    .describe("For a weekly event, from 0 for Sunday. Without any, that of `date`."),
  takesRegister: z
    .boolean()
    .default(false)
    .describe("Its instructors are reminded of its register, and students can check in."),
  until: calendarDate("Please enter a valid date, or leave it empty.")
    .optional()
    .describe("For a weekly event. The cohort's last day if left out."),
});

export const eventChoice = z.object({
  eventId: id,
  following: z.boolean().default(false).describe("Also the later weeks of a weekly event."),
  silent: z.boolean().default(false).describe("Do not tell the class."),
});

export const eventEdit = details.safeExtend({ ...eventChoice.shape, ...EDIT_FIELDS });

export function eventParts(
  event: Pick<CohortEvent, "kind" | "title" | "place" | "start" | "end">,
  timeZone: string,
): EventDetails {
  const { kind, title, place, start, end } = event;
  return {
    kind,
    title,
    place: place ?? undefined,
    date: dateIn(start, timeZone),
    startTime: clockIn(start, timeZone),
    endTime: clockIn(end, timeZone),
  };
}

const instant = z.iso
  .datetime({ offset: true })
  .refine((text) => text >= "1900" && text < "2200", "Use a year from 1900 to 2199.");

const MOST_AT_ONCE = 1000;

export const eventQuery = listQuery.extend({
  cohortId: id.optional(),
  kind: oneOf(EVENT_KINDS).optional(),
  upcoming: z.boolean().optional().describe("Only events that have not ended."),
  from: instant.optional().describe("Events that end after this."),
  to: instant.optional().describe("Events that start before this."),
  /** A calendar needs its whole month in one go. */
  pageSize: z.int().min(1).max(MOST_AT_ONCE).default(MOST_AT_ONCE),
});

export const cohortEvent = z.object({
  id,
  cohortId: id,
  cohort: writtenText,
  seriesId: id.nullable(),
  kind: oneOf(EVENT_KINDS),
  title: z.string(),
  place: z.string().nullable(),
  start: z.date(),
  end: z.date(),
});

export type CohortEvent = z.output<typeof cohortEvent>;
