/** Each grade is a part of its own, so that an edit of one leaves the others alone. */
export function gradeParts([overall = null, ...skills]: (number | null)[]): Record<string, number | null> {
  return { overall, ...Object.fromEntries(skills.map((value, place) => [`skills[${place}]`, value])) };
}
