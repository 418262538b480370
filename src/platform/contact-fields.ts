import { isPossiblePhoneNumber } from "libphonenumber-js/min";
import * as z from "zod";
import { msg } from "~/platform/macros";
import { requiredText } from "./fields";
import type { Words } from "./words";
import { say, saying } from "./words";

/** Kept as typed. Without a country code any plausible length passes, since a school may be anywhere. */
function isPhoneNumber(text: string): boolean {
  if (text.startsWith("+")) return isPossiblePhoneNumber(text);
  return /^[\d\s().\-/]+((x|ext\.?) ?\d+)?$/i.test(text) && /^(\D*\d){7,20}\D*$/.test(text);
}

export function phoneNumber(missing: Words = msg`Please enter your phone number`): z.ZodString {
  // Typeset numbers have their own hyphens and spaces.
  const plain = (text: string): string =>
    text
      .replace(/[\u200C\u200D]/g, "")
      .replace(/\p{Pd}/gu, "-")
      .normalize("NFKC");
  return requiredText(missing, 40)
    .overwrite(plain)
    .refine(isPhoneNumber, saying(msg`Please enter a valid phone number, such as +1 202 555 0143.`));
}

/** Adds the https:// that people leave out. Undefined for anything but a web address. */
export function parseWebAddress(text: string): URL | undefined {
  const address = /^[a-z][a-z\d+-]*:/i.test(text) ? text : `https://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url && /^https?:$/.test(url.protocol) && url.hostname.includes(".") && !url.username ? url : undefined;
}

/** A field that is stored in the form that `normalize` gives it, and refused when that gives none. */
export function normalized(
  message: Words,
  normalize: (text: string) => string | undefined,
): z.ZodPipe<z.ZodString, z.ZodTransform<string, string>> {
  return requiredText(message, 500).transform((text, context) => {
    const value = normalize(text);
    if (value === undefined) context.addIssue(say(message));
    return value ?? z.NEVER;
  });
}

export const webAddress = normalized(msg`Please enter a web address.`, (text) => parseWebAddress(text)?.href);
