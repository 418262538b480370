import * as z from "zod";
import { withoutInvisibleMarks } from "./invisible-marks";
import { formatCount } from "./ratio";
import { isTimeZone } from "./time";

// The pages' security policy forbids compiling code, and Firefox reports even Zod's test of that as an error.
z.config({ jitless: typeof document !== "undefined" });

/** PostgreSQL ignores an id's case, so code that compares two must not see it. */
export const id = z.uuid("This is not a valid id.").toLowerCase();

export const byId = z.object({ id });

export const byToken = z.object({ token: z.string().max(100) });

/** PostgreSQL stores neither NUL nor half of a surrogate pair. */
export const isStorable = (value: string): boolean => !/[\0\p{Surrogate}]/u.test(value);

function text(max: number, missing?: string): z.ZodString {
  return z
    .string(missing)
    .overwrite(withoutInvisibleMarks)
    .trim()
    .max(max, `Use at most ${max} characters.`)
    .refine(isStorable, "Remove the hidden control characters.");
}

export function requiredText(missing: string, max = 120): z.ZodString {
  return text(max, missing).min(1, missing);
}

export function optionalText(max = 120): z.ZodOptional<z.ZodString> {
  return text(max).optional();
}

/** Phone keyboards add capitals and spaces, so an address is trimmed and lower-cased before it is judged. */
export function emailAddress(message = "Please enter valid email."): z.ZodString {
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

export function calendarDate(message: string): z.ZodISODate {
  return z.iso.date(message).refine((date) => date >= "1900" && date < "2200", message);
}

const OUT_OF_RANGE = "Please give a time between the years 1900 and 2199.";

export const givenInstant = z.date().min(new Date("1900"), OUT_OF_RANGE).max(new Date("2200"), OUT_OF_RANGE);

export const timeZone = z.string("Please choose a time zone.").refine(isTimeZone, "Please choose a time zone.");

/** One of the stored codes in a table of labels. */
export function oneOf<Code extends string>(
  labels: Record<Code, string>,
  message?: string,
): z.ZodEnum<{ [Key in Code]: Key }> {
  return z.enum(Object.keys(labels) as Code[], message);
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
