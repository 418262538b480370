/** Repeats are dropped whatever their case, and the first spelling stays. */
export function distinctSkills(skills: string[]): string[] {
  const folded = skills.map((skill) => skill.toLowerCase());
  return skills.filter((skill, at) => folded.indexOf(skill.toLowerCase()) === at);
}

/** For skills that are typed into one field. */
export function splitSkills(line: string): string[] {
  return distinctSkills(line.split(/[,;\n]/).flatMap((skill) => skill.trim() || []));
}
