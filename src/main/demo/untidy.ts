import type { Person } from "./people";
import { FIRST_NAMES, LAST_NAMES, PARTNER_UNIVERSITY } from "./vocabulary";

/** By their places in the cast: applicants who are already students, and have applied again from another address. */
const SECOND_RECORDS: Record<number, number> = { 35: 80, 36: 85 };

const SPELLINGS = [PARTNER_UNIVERSITY.replace("Harbor", "Harbour"), PARTNER_UNIVERSITY.replace("University", "Univ.")];

/** Gives an admin duplicates to merge and universities to link. */
export function untidy(person: Person, index: number): Person {
  const twin = SECOND_RECORDS[index];
  if (twin !== undefined) {
    const [first = "", last = ""] = [FIRST_NAMES[twin % FIRST_NAMES.length], LAST_NAMES[twin % LAST_NAMES.length]];
    return { ...person, first, last, email: `${first[0]}${last}${twin}@example.org`.toLowerCase() };
  }
  const institution = index % 3 === 1 ? SPELLINGS[index % 20] : undefined;
  return institution ? { ...person, education: person.education.map((entry) => ({ ...entry, institution })) } : person;
}
