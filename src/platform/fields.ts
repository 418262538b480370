import * as z from "zod";
import { msg, t } from "~/platform/macros";
import { withoutInvisibleMarks } from "./invisible-marks";
import { formatCount } from "./ratio";
import { currentLocale, SOURCE_LANGUAGE } from "./speech";
import { isTimeZone } from "./time";
import type { Words } from "./words";
import { saying, written } from "./words";

// The pages' security policy forbids compiling code, and Firefox reports even Zod's test of that as an error.
z.config({ jitless: typeof document !== "undefined" });
// Zod's own words are for programmers, and a form seldom lets them through.
z.config({
  customError: () => (currentLocale().startsWith(SOURCE_LANGUAGE) ? undefined : t`Please check this answer.`),
});

/** PostgreSQL ignores an id's case, so code that compares two must not see it. */
export const id = z.uuid(saying(msg`This is not a valid id.`)).toLowerCase();

export const byId = z.object({ id });

export const byToken = z.object({ token: z.string().max(100) });

/** PostgreSQL stores neither NUL nor half of a surrogate pair. */
export const isStorable = (value: string): boolean => !/[\0\p{Surrogate}]/u.test(value);

function text(max: number, missing?: Words): z.ZodString {
  return z
    .string(saying(missing))
    .overwrite(withoutInvisibleMarks)
    .trim()
    .max(max, saying(msg`Use at most ${max} characters.`))
    .refine(isStorable, saying(msg`Remove the hidden control characters.`));
}

export function requiredText(missing: Words, max = 120): z.ZodString {
  return text(max, missing).min(1, saying(missing));
}

export function optionalText(max = 120): z.ZodOptional<z.ZodString> {
  return text(max).optional();
}

/** Phone keyboards add capitals and spaces, so an address is trimmed and lower-cased before it is judged. */
export function emailAddress(words: Words = msg`Please enter valid email.`): z.ZodString {
  const message = saying(words);
  return z
    .string(message)
    .overwrite(withoutInvisibleMarks)
    .trim()
    .toLowerCase()
    .max(254, message)
    .regex(z.regexes.email, message);
}

export function wholeNumber(what: string, min: number, max: number): z.ZodInt {
  const message = `Please enter ${what} from ${formatCount(min)} to ${formatCount(max)}.`;
  return z.int(message).min(min, message).max(max, message);
}

export function calendarDate(words: Words): z.ZodISODate {
  const message = saying(words);
  return z.iso.date(message).refine((date) => date >= "1900" && date < "2200", message);
}

const OUT_OF_RANGE = "Please give a time between the years 1900 and 2199.";

export const givenInstant = z.date().min(new Date("1900"), OUT_OF_RANGE).max(new Date("2200"), OUT_OF_RANGE);

export const timeZone = z
  .string(saying(msg`Please choose a time zone.`))
  .refine(isTimeZone, saying(msg`Please choose a time zone.`));

/** One of the stored codes in a table of labels. */
export function oneOf<Code extends string>(
  labels: Record<Code, string>,
  message?: Words,
): z.ZodEnum<{ [Key in Code]: Key }> {
  return z.enum(Object.keys(labels) as Code[], saying(message));
}

/** A field that people never see, and that form-filling robots cannot resist. */
export const honeypot = { fax: z.string().optional().describe("Leave this out.") };

export const done = z.object({ ok: z.literal(true) });

export const DONE = { ok: true } as const;

/** For what an editor sends as one hidden field. What is wrong with it is said of that field as a whole. */
export function asJson<Schema extends z.ZodType>(
  schema: Schema,
  where: (path: PropertyKey[]) => string = () => "",
): z.ZodType<z.output<Schema>, string> {
  return z.string().transform((json, context) => {
    try {
      const { data, error } = schema.safeParse(JSON.parse(json, (_, value) => (value === "" ? undefined : value)));
      for (const { path, message } of error?.issues ?? []) context.addIssue(`${where(path)}${message}`);
      return data ?? z.NEVER;
    } catch {
      context.addIssue("This form could not be read. Please load it again.");
      return z.NEVER;
    }
  });
}

/** A form sends line breaks as CRLF. */
export function paragraphs(max: number): z.ZodOptional<z.ZodString> {
  return text(max)
    .overwrite((typed) => typed.replaceAll("\r\n", "\n"))
    .optional();
}

/** In an output: one of the school's own texts, which a learner gets in their language. */
export const writtenText = z.string().overwrite(written);

export const outsideId = optionalText()
  .nullable()
  .describe("Its id in another system, which no other has. Null or an empty text removes it.");
