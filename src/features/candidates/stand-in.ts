interface Name {
  first: string;
  last: string;
}

/** What somebody is called while their name is hidden. It comes from the id alone, so it never changes. */
export function standIn(id: string): Name {
  return { first: "Candidate", last: id.slice(0, 6).toUpperCase() };
}

/** The start of the id, if this is somebody's stand-in label. */
export function standInCode(text: string): string | undefined {
  return /^(?:candidate\s+)?([\da-f]{6})$/i.exec(text)?.[1];
}

const LINK_OR_ADDRESS = /\b(?:https?:\/\/|www\.|(?:github|gitlab|linkedin)\.com\/)\S+|[\w.+-]{1,64}@[\w-]+\.[\w.-]+/gi;

const wordsOf = (name: string): string[] => name.match(/[\p{L}\p{M}]{2,}/gu) ?? [];

const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();

/** Takes a person's name, links and addresses out of a text. A lone word in lower case stays: `max` is seldom Max. */
export function withoutName(text: string, { first, last }: Name): string {
  const words = [...wordsOf(first), ...wordsOf(last)];
  const unlinked = text.replace(LINK_OR_ADDRESS, "[hidden]");
  if (words.length === 0) return unlinked;
  const any = `(?:${words.join("|")})`;
  const spellings = words.flatMap((word) => [word, capitalized(word), word.toUpperCase()]).join("|");
  return unlinked
    .replace(new RegExp(`${any}(?:[ ._-]?${any})+`, "giu"), "[hidden]")
    .replace(new RegExp(`(?<!\\p{sc=Latin})(?:${spellings})(?!\\p{sc=Latin})`, "gu"), "[hidden]");
}
