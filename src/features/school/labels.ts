export const MAX_SKILLS_TAUGHT = 20;

export const MAX_FACTS = 10;

export const FORMATS = { inPerson: "In person", hybrid: "Hybrid", remote: "Remote" } as const;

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
    `${weeks} ${weeks === 1 ? "week" : "weeks"}`,
    `${hoursPerWeek} ${hoursPerWeek === 1 ? "hour" : "hours"} per week`,
    ...(place ? [place] : []),
  ];
}

export const programmePath = (code: string): string => `/programs/${code}`;

export const businessDays = (count: number): string => `${count} business ${count === 1 ? "day" : "days"}`;

export function promisedDays({ answerDays: { from, to } }: { answerDays: Record<"from" | "to", number> }): string {
  return from === to ? businessDays(to) : `${from}-${businessDays(to)}`;
}

export const MAX_EXTRA_MEASURES = 6;

export const COHORT_PHASES = { upcoming: "Upcoming", running: "Running", finished: "Finished" } as const;
