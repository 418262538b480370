export interface WeighedGrade {
  value: number | null;
  weight: number;
}

/** The weighted mean of the graded skills, unless the overall grade was set itself. A missing grade is never a number. */
export function overallGrade(override: number | null, skills: readonly WeighedGrade[]): number | null {
  if (override !== null) return override;
  let [sum, weights] = [0, 0];
  for (const { value, weight } of skills) {
    if (value !== null) [sum, weights] = [sum + value * weight, weights + weight];
  }
  return weights > 0 ? Math.round((sum / weights) * 100) / 100 : null;
}

interface Graded {
  grades: (number | null)[];
  skillGrades: { label: string; value: number | null }[];
}

/** By label, the overall grade first. */
export function gradesOf({ grades: [overall = null], skillGrades }: Graded): Map<string, number | null> {
  return new Map([["Overall", overall], ...skillGrades.map(({ label, value }) => [label, value] as const)]);
}
