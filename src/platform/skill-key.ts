/**
 * A skill by its words, so that React, react.js and ReactJS are one skill, and C, C++ and C# three. The SQL function
 * `skill_words` has the same rule.
 */
export function skillKey(skill: string): string {
  return skill
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/\b(java|type)[ -]script\b/g, "$1script")
    .replace(/\bts(?=[ /-]*(sci|clearance)\b)/g, "top-secret")
    .replace(/(?<=\w)\.?js\b/g, "")
    .split(/[\s,;/()]+/)
    .filter(Boolean)
    .join(" ");
}
