export interface SplitName {
  first: string;
  last: string;
  /** False where the last name may start elsewhere. */
  sure: boolean;
}

const SUFFIX = /(?:, *| +)((?:[JS]n?r|II|III|IV)\.?)(?=,|$)/i;

const DEGREES = /, *(Ph\.? ?D|M\.?D|MBA|M\.?Sc|B\.?Sc|Esq|CPA|PMP|RN)\.?$/;

const TITLE = /^(Mr|Mrs|Ms|Miss|Mx|Dr|Prof)\.? +(?=\S+ +\S)/i;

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
  const suffix = SUFFIX.exec(titled)?.[1];
  const parts = titled
    .replace(SUFFIX, "")
    .split(",")
    .flatMap((part) => part.trim() || []);
  const [before = name, ...after] = parts;
  const split =
    after.length > 0
      ? { first: after.join(" "), last: before, sure: after.length === 1 }
      : splitWords(before.replace(TITLE, "").split(" "));
  return suffix ? { ...split, last: `${split.last} ${suffix}` } : split;
}
