export const BEHIND = { drop: 10, dropWithinDays: 14, gradedShare: 0.75 } as const;

export interface Marks {
  overall: number | null;
  /** In the programme's order, now and `BEHIND.dropWithinDays` ago. */
  skills: (number | null)[];
  earlierSkills: (number | null)[];
}

/** Why each student of one class counts as falling behind, in words. An empty list means that they do not. */
export function concernsOf(labels: string[], classmates: Marks[], below: number): string[][] {
  const expected = labels.map(
    (_, index) =>
      classmates.filter(({ skills }) => skills[index] != null).length >= classmates.length * BEHIND.gradedShare,
  );
  return classmates.map(({ overall, skills, earlierSkills }) => [
    ...(overall !== null && overall < below ? [`Overall grade under ${below}`] : []),
    ...labels.flatMap((label, index) => {
      const [now, before] = [skills[index], earlierSkills[index]];
      if (now == null) return expected[index] ? [`No grade in ${label}, unlike most of the class`] : [];
      // Rounded, because 80.1 - 70.1 is a hair under 10.
      const fell = before != null && Math.round((before - now) * 100) >= BEHIND.drop * 100;
      return fell ? [`${label} fell from ${before} to ${now}`] : [];
    }),
  ]);
}
