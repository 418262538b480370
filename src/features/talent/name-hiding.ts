import { parse } from "tldts";

type Name = Record<"first" | "last", string>;

const HIDDEN = "[hidden]";

const LINK_OR_ADDRESS = /\b(?:https?:\/\/|www\.)\S+|[\w.+-]{1,64}@[\w-]+\.[\w.-]+/gi;

const HANDLE = /(?<![\w@])@[\w.-]*\w/g;

const DOTTED = /(?<![\p{L}\p{M}\d.-])((?:[\p{L}\p{M}\d-]{1,63}\.){1,5}[a-z]{2,24})\b(?:\/\S*)?/giu;

/** Names of technologies that would pass for domains. */
const NO_DOMAIN = /^(?:(?:asp|ado|vb|ml)\.net|socket\.io)$/i;

const COMMENT_OR_STRING = /\/\/.*|#.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"[^"\n]*"?|'[^'\n]*'?/g;

/** How letters that have no plain form under their accent are typed without it. */
const TYPED_AS: Record<string, string> = {
  ø: "oe?",
  ł: "l",
  đ: "dj?",
  ð: "d",
  þ: "th",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ı: "i",
};

/** A word this long is hidden also inside another, as in a user name. */
const TELLING_LENGTH = 5;

function withoutDomains(text: string): string {
  return text
    .replace(HANDLE, HIDDEN)
    .replace(DOTTED, (whole, host: string) => (parse(host).isIcann && !NO_DOMAIN.test(host) ? HIDDEN : whole));
}

/** Also each part as one word, so that O'Neil is found in ONeil. */
function wordsOf({ first, last }: Name): string[] {
  const parts = [first, last].map(
    (part) =>
      part
        .normalize("NFD")
        .toLowerCase()
        .match(/[\p{L}\p{M}]+/gu) ?? [],
  );
  const words = parts.flatMap((part) => [part.join(""), ...part]);
  return [...new Set(words)].filter((word) => lettersOf(word).length > 1);
}

const lettersOf = (word: string): string[] => word.match(/\p{L}\p{M}*/gu) ?? [];

/** Matches the word with any accents or none, and with an apostrophe or hyphen anywhere in it. */
function patternOf(word: string): string {
  const letters = lettersOf(word).map((letter) => {
    const [plain = ""] = letter;
    const spelledOut = letter.includes("\u0308") ? "e?" : letter.includes("\u030a") ? "a?" : "";
    return `(?:${plain}|${TYPED_AS[plain] ?? plain})\\p{M}*${spelledOut}`;
  });
  return letters.join("['’-]?");
}

function withoutWords(text: string, name: Name): string {
  const words = wordsOf(name);
  if (words.length === 0) return text;
  const any = `(?:${words.map(patternOf).join("|")})`;
  const telling = words.filter((word) => lettersOf(word).length >= TELLING_LENGTH).map(patternOf);
  const hasTelling = new RegExp(telling.join("|") || "(?!)", "iu");
  // A short word in lower case stays: `max` is seldom Max.
  const unlessCommon = (word: string): string => (/^\p{Ll}/u.test(word) ? word : HIDDEN);
  return text
    .normalize("NFD")
    .replace(new RegExp(`${any}(?:[ ._-]?${any})+`, "giu"), HIDDEN)
    .replace(/[\p{sc=Latin}\p{M}\d_'’]+/gu, (word) => (hasTelling.test(word) ? HIDDEN : word))
    .replace(new RegExp(`(?<![\\p{sc=Latin}\\p{M}])${any}(?![\\p{sc=Latin}\\p{M}])`, "giu"), unlessCommon)
    .normalize("NFC");
}

/** Takes a person's name, links, addresses, domains and handles out of a text. */
export function withoutName(text: string, name: Name): string {
  return withoutWords(withoutDomains(text.replace(LINK_OR_ADDRESS, HIDDEN)), name);
}

/** Outside its comments and strings, `System.in` is no domain and `@Override` no handle. */
export function codeWithoutName(code: string, name: Name): string {
  return withoutWords(code.replace(LINK_OR_ADDRESS, HIDDEN).replace(COMMENT_OR_STRING, withoutDomains), name);
}
