import { clockIn, dateIn } from "~/platform/time";
import type { InfoSession } from "./schemas";

type Given = Pick<InfoSession, "course" | "startsAt" | "endsAt" | "seats" | "place">;

/** As its form has it. */
export function sessionParts(
  { course, startsAt, endsAt, seats, place }: Given,
  timeZone: string,
): Record<"date" | "startTime" | "endTime" | "place", string> & Pick<Given, "course" | "seats"> {
  return {
    course,
    seats,
    place,
    date: dateIn(startsAt, timeZone),
    startTime: clockIn(startsAt, timeZone),
    endTime: clockIn(endsAt, timeZone),
  };
}
