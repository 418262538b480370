import { withoutInvisibleMarks } from "./invisible-marks";
import { LIMITS } from "./limits";

/** Chinese, Japanese and Korean names are typed without a space between their parts, so each sign counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s,;\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;

export function searchWords(q: string): string[] {
  return (withoutInvisibleMarks(q).normalize("NFC").match(WORD) ?? []).filter((word) => /[\p{L}\p{N}]/u.test(word));
}

export function hasTooManyWords(q = ""): boolean {
  return searchWords(q).length > LIMITS.searchWords;
}
