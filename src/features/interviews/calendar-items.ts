import { MINUTE_MS } from "~/platform/durations";
import { t } from "~/platform/macros";
import type { Role } from "~/platform/roles";
import type { CalendarItem } from "~/ui/calendar/entries";
import type { Interview } from "./schemas";

/** Those that have a time and are not called off, named after the other side. */
export function interviewItems(interviews: Interview[], viewer: Role): CalendarItem[] {
  return interviews.flatMap(({ id, endedBy, startsAt, durationMinutes, company, candidate, role }) => {
    if (!startsAt || endedBy) return [];
    return {
      id,
      title: viewer === "student" ? company : candidate.name,
      start: startsAt,
      end: new Date(startsAt.getTime() + durationMinutes * MINUTE_MS),
      kind: t`Interview`,
      tone: "warm",
      to: `/interview/${id}`,
      detail: role,
    };
  });
}
