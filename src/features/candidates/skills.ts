import { skillKey } from "~/platform/skill-key";

/** Repeats are dropped however they are typed, and the first spelling stays. */
export function distinctSkills(skills: string[]): string[] {
  const folded = skills.map(skillKey);
  return skills.filter((skill, at) => folded.indexOf(skillKey(skill)) === at);
}

/** For skills that are typed into one field. */
export function splitSkills(line: string): string[] {
  return distinctSkills(line.split(/[,;\n]/).flatMap((skill) => skill.trim() || []));
}
