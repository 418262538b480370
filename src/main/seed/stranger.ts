import type { Draft } from "~/main/demo/draft";
import { inventPerson, type Person } from "~/main/demo/people";
import { COLLEGES, FIRST_NAMES, LAST_NAMES, PARTNER_UNIVERSITY } from "~/main/demo/vocabulary";

const OTHER_COLLEGES = COLLEGES.filter((name) => name !== PARTNER_UNIVERSITY);

/** Joined to the start of one of the demo's last names, these make about a thousand more. */
const ENDINGS =
  "berg by dale dottir ello escu ez field ford gard ham ian ini ins ito kin land ley man mont nen opoulos ov quist rick sen ski son stein ton vic well wood worth".split(
    " ",
  );

const plain = (name: string): string => name.normalize("NFD").replace(/\W/g, "").toLowerCase();

/** One of a crowd, whose names vary as a large school's do. One in twenty comes from the partner university. */
export function inventStranger(draft: Draft, index: number, course: string): Person {
  const person = inventPerson(draft, index, course);
  const [first, last] = [draft.pick(FIRST_NAMES), `${draft.pick(LAST_NAMES).slice(0, 4)}${draft.pick(ENDINGS)}`];
  const institution = draft.chance(5) ? PARTNER_UNIVERSITY : draft.pick(OTHER_COLLEGES);
  return {
    ...person,
    first,
    last,
    email: `${plain(first)}.${plain(last)}.${person.id.slice(0, 8)}@example.com`,
    education: person.education.map((entry) => ({ ...entry, institution })),
  };
}
