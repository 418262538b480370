export const SKILLS_PER_PROGRAMME = 5;

export const MAX_EXTRA_MEASURES = 6;

export const COHORT_PHASES = { upcoming: "Upcoming", running: "Running", finished: "Finished" } as const;
