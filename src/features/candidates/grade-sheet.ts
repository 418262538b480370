/** The overall grade is the mean of the graded skills, unless it was set itself. A missing grade is never a number. */
export function overallGrade(override: number | null, skills: readonly (number | null)[]): number | null {
  if (override !== null) return override;
  const graded = skills.filter((grade) => grade !== null);
  if (graded.length === 0) return null;
  return Math.round((graded.reduce((sum, grade) => sum + grade) / graded.length) * 100) / 100;
}
