/** Skills are typed as one line. Repeats are dropped whatever their case, and the first spelling stays. */
export function splitSkills(line: string): string[] {
  const skills = line.split(",").flatMap((skill) => skill.trim() || []);
  return skills.filter(
    (skill, index) => skills.findIndex((other) => other.toLowerCase() === skill.toLowerCase()) === index,
  );
}
