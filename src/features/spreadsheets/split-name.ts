export interface SplitName {
  first: string;
  last: string;
  /** False where the last name may start elsewhere. */
  sure: boolean;
}

const SUFFIX = /(?:, *| +)((?:[JSjs][Nn]?[Rr]|II|III|IV)\.?)(?=,|$)/;

/** After a whole name only: in "Lee, JD" the letters are a first name. */
const DEGREES = /(?<=\S \S[^,]*)(, *(Ph\.? ?D|Ed\.?D|[JM]\.?D|MBA|MSW|[BM]\.?(A|Sc?|Ed|Eng)|Esq|CPA|PMP|RN)\.?)+$/;

const TITLES = /^(Mr|Mrs|Ms|Miss|Mx|Dr|Prof)\.?$/i;

/** Words with which a last name begins. */
const PARTICLE = /^(van|von|de|del|della|der|den|di|da|das|dos|du|la|le|ter|ten|bin|binti|ibn|al|el|st\.?|san)$/i;

function splitWords(words: string[]): SplitName {
  const particle = words.findIndex((word, index) => index > 0 && PARTICLE.test(word));
  const start = particle > 0 ? particle : words.length - 1;
  const [first, last] = [words.slice(0, Math.max(start, 1)), words.slice(start)];
  const onlyInitials = words.slice(1, -1).every((word) => /^\p{L}\.?$/u.test(word) && word === word.toUpperCase());
  return { first: first.join(" "), last: last.join(" "), sure: words.length > 1 && onlyInitials };
}

/** Takes "Last, First" and "First Last". A suffix such as Jr. goes with the last name, and one word stands for both. */
export function splitName(name: string): SplitName {
  const titled = name.replace(/\s+/g, " ").replace(DEGREES, "");
  // "De Silva, JD" may be either.
  const doubtful = /, *[A-Z.]{2,5}$/.test(name.replace(SUFFIX, "")) && /\S \S.*,/.test(name) && /[a-z]/.test(name);
  const suffix = SUFFIX.exec(titled)?.[1];
  const parts = titled
    .replace(SUFFIX, "")
    .split(",")
    .flatMap((part) => part.trim() || []);
  const [before = name, ...after] = parts;
  const split =
    after.length > 0
      ? { first: after.join(" "), last: before, sure: after.length === 1 }
      : splitWords(before.split(" ").filter((word, at, words) => at > 0 || words.length < 3 || !TITLES.test(word)));
  const sure = split.sure && !doubtful && !TITLES.test(split.first);
  return { first: split.first, last: suffix ? `${split.last} ${suffix}` : split.last, sure };
}
