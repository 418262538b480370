import { msg, plural } from "~/platform/macros";
import { worded } from "~/platform/words";

export const MAX_SKILLS_TAUGHT = 20;

export const MAX_FACTS = 10;

export const FORMATS = worded({ inPerson: msg`In person`, hybrid: msg`Hybrid`, remote: msg`Remote` });

export type Format = keyof typeof FORMATS;

interface Shape {
  weeks: number;
  hoursPerWeek: number;
  format: Format | null;
  formatNote: string | null;
}

/** Such as "6 weeks", "30 hours per week" and "in person". */
export function shapeOf({ weeks, hoursPerWeek, format, formatNote }: Shape): string[] {
  const place = formatNote || (format && FORMATS[format].toLowerCase());
  return [
    plural(weeks, { one: "# week", other: "# weeks" }),
    plural(hoursPerWeek, { one: "# hour per week", other: "# hours per week" }),
    ...(place ? [place] : []),
  ];
}

export const programmePath = (code: string): string => `/programs/${code}`;

export const businessDays = (count: number): string =>
  plural(count, { one: "# business day", other: "# business days" });

export function promisedDays({ answerDays: { from, to } }: { answerDays: Record<"from" | "to", number> }): string {
  return from === to ? businessDays(to) : `${from}-${businessDays(to)}`;
}

export const MAX_EXTRA_MEASURES = 6;

export const COHORT_PHASES = { upcoming: "Upcoming", running: "Running", finished: "Finished" } as const;

export const applyPath = (course: string): string => `/apply/${course}`;
