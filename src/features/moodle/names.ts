import { fold } from "~/platform/sheet-values";

const MOODLE_MAX_LENGTH = 100;

export function wordsOf(text: string): string[] {
  return text.split(/[^\p{L}\p{M}\p{N}]+/u).flatMap((word) => fold(word) || []);
}

/** Moodle allows fewer characters in a user name than an address may hold. `suffix` is for when that one is taken. */
export function usernameFor(email: string, suffix = ""): string {
  return email.replace(/[^a-z0-9._@-]/g, "_").slice(0, MOODLE_MAX_LENGTH - suffix.length) + suffix;
}

/** Moodle refuses a name that is blank, long or looks like markup. */
export function nameForMoodle(name: string): string {
  return [...name.replace(/[<>]/g, "")].slice(0, MOODLE_MAX_LENGTH).join("").trim() || "-";
}

/** In any order, whatever the accents, and with or without a middle name. */
export function isSameName(one: string, other: string): boolean {
  const [shorter = [], longer = []] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  return fold(one) === fold(other) || (shorter.length > 1 && shorter.every((word) => longer.includes(word)));
}
