import * as z from "zod";
import { calendarDate, id, optionalText } from "~/platform/fields";
import { formatDate } from "~/platform/time";

/** What every report takes. Each says which of its dates `from` and `to` apply to. */
export const reportFilters = z.object({
  course: optionalText(40).describe("A program's code."),
  cohortId: id.optional(),
  campusId: id.optional().describe("Those who had a seat in one of its cohorts."),
  from: calendarDate("Please enter the first day as YYYY-MM-DD.").optional().describe("In the school's time zone."),
  to: calendarDate("Please enter the last day as YYYY-MM-DD.").optional().describe("This day is included."),
});

export type ReportFilters = z.output<typeof reportFilters>;

export const BACKWARD_PERIOD = "The last day must not be before the first.";

export const filterChoices = z.object({
  programmes: z.array(z.object({ code: z.string(), name: z.string() })),
  cohorts: z.array(z.object({ id, name: z.string(), course: z.string() })),
  campuses: z.array(z.object({ id, name: z.string() })),
  today: z.string(),
});

type FilterChoices = z.output<typeof filterChoices>;

type OfGrant = { grantId?: string | undefined };

/** All that the frame around a report needs. */
export interface Framing {
  /** Those in force, which may be fewer than the address asks for. */
  filters: ReportFilters & OfGrant;
  choices: FilterChoices;
  /** A last day that was set aside because it is before the first. */
  refusedTo?: string | undefined;
  /** Offered as one more filter, `grantId`. */
  grants?: { id: string; name: string }[];
}

/** The filters as the query of an address, with any further parameters. */
export function queryOf(
  { course, cohortId, campusId, from, to, grantId }: ReportFilters & OfGrant,
  more: Record<string, string> = {},
): string {
  const given = Object.entries({ course, cohortId, campusId, from, to, grantId, ...more });
  return String(new URLSearchParams(given.flatMap(([name, value]) => (value ? [[name, value]] : []))));
}

function periodInWords({ from, to }: ReportFilters): string {
  if (from && to) return `${formatDate(from)} to ${formatDate(to)}`;
  if (from) return `${formatDate(from)} or later`;
  return to ? `${formatDate(to)} or earlier` : "any date";
}

export function filtersInWords({ filters, choices, grants }: Framing, datesOf: string): string {
  const cohort = choices.cohorts.find((known) => known.id === filters.cohortId);
  const programme = choices.programmes.find(({ code }) => code === (cohort?.course ?? filters.course));
  const campus = choices.campuses.find((known) => known.id === filters.campusId);
  const grant = grants?.find((known) => known.id === filters.grantId);
  return `${grant ? `${grant.name} · ` : ""}${programme?.name ?? "All programs"} · ${campus ? `${campus.name} · ` : ""}${cohort?.name ?? "All cohorts"} · ${datesOf}: ${periodInWords(filters)}`;
}
