import fc from "fast-check";
import * as z from "zod";

type Path = (string | number)[];

export interface Change {
  path: Path;
  value: unknown;
}

const UNKNOWN_ID = "00000000-0000-4000-8000-000000000000";

// None of these is an address, so no procedure that takes one can be led to call anything.
const TEXTS = ["\0", "a\0b", "\ud800", "a\udc00b", "", " ", "%", "\\", "' --", "((", "a:* & !", "\r\nx: y", "\u202e"];
const NAMES = [
  "__proto__",
  "constructor",
  "toString",
  "😀".repeat(40),
  "ﷺ".repeat(100),
  "9".repeat(30),
  "é".repeat(3000),
];
const NUMBERS = [0, -1, 0.5, 2 ** 15, 2 ** 31, -(2 ** 31) - 1, 2 ** 53 - 1, 2 ** 63, 1e308, 5e-324];
const DAYS = ["0000-01-01", "0001-01-01", "1900-01-01", "2199-12-31", "9999-12-31", "2023-02-29", "2024-13-45"];
const INSTANTS = [...DAYS.map((day) => `${day}T23:59:59Z`), "+275760-09-13T00:00:00Z", "-000001-01-01T00:00:00Z"];
const DATES = INSTANTS.map((instant) => new Date(instant));
const TIMES = ["24:00", "23:59:60", "02:30", "+25:00", "+01:00", "Etc/GMT+12"];
const FILES = [
  new File([], "empty.pdf"),
  new File(["%PDF-1.7 and no more"], "a\0b.pdf"),
  new File(["PK\x03\x04 and no more"], "cut.docx"),
  new File([Buffer.from("ffd8ffe000104a464946", "hex")], "cut.jpg"),
  new File(['first,last,email\n"\u202e,\0'], `${"x".repeat(3000)}.csv`),
];
const WRONG_TYPES = [
  undefined,
  null,
  true,
  7,
  "text",
  [],
  [null],
  [[]],
  {},
  { length: 1e9 },
  { toString: 1 },
  FILES[0],
];

/** What PostgreSQL refuses. Wherever a schema lets one through, it is tried in every run. */
const USUAL_SUSPECTS: unknown[] = ["a\0b", UNKNOWN_ID, 2 ** 31, DAYS[0], DATES.at(-1)];

/** Values of the right type that a handler may not expect. */
function awkwardValues(schema, present: unknown): unknown[] {
  if (schema.enum || "const" in schema) return ["constructor", "\0"];
  if (schema.format === "uuid") return [UNKNOWN_ID, String(present).toUpperCase()];
  if (schema.format === "date") return DAYS;
  if (schema.format === "binary") return FILES;
  switch (schema.type) {
    case "string":
      return [
        ...TEXTS,
        ...NAMES,
        ...TIMES,
        ...INSTANTS,
        `${present}\0`,
        "x".repeat(Math.min(schema.maxLength ?? 1e5, 1e5)),
      ];
    case "integer":
    case "number":
      return [...NUMBERS, schema.minimum, schema.maximum];
    case "boolean":
      return ["yes", 2];
    case "array":
      return [[], Array(2).fill(present?.[0]), Array(Math.min(schema.maxItems ?? 500, 500)).fill(present?.[0])];
    case "object":
      return [{ ...(present as object), "\0": 1, constructor: 1 }];
    default:
      return [...INSTANTS, ...DATES, ...NUMBERS, ...TEXTS, ...FILES];
  }
}

function* changesWithin(schema, present, path: Path): Generator<Change> {
  const variants = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  for (const variant of variants ?? []) yield* changesWithin(variant, present, path);
  if (variants) return;
  for (const value of [...awkwardValues(schema, present), ...WRONG_TYPES]) yield { path, value };
  const parts =
    schema.type === "array" ? [[0, schema.prefixItems?.[0] ?? schema.items]] : Object.entries(schema.properties ?? {});
  for (const [key, part] of parts) yield* changesWithin(part ?? {}, present?.[key], [...path, key]);
}

export function changed(input, { path: [key, ...path], value }: Change): unknown {
  if (key === undefined) return value;
  const copy = typeof key === "number" ? [...(Array.isArray(input) ? input : [])] : { ...input };
  copy[key] = changed(copy[key], { path, value });
  return copy;
}

/** A seeded draw of changes to one field of a valid input. Most are ones that the schema lets through to the handler. */
export function drawChanges(schema: z.ZodType, valid: object, count: number, seed: number): Change[] {
  const all = [...changesWithin(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), valid, [])];
  const issuesOf = (input: unknown) => schema.safeParse(input).error?.issues.map(({ path }) => path.join()) ?? [];
  // A form's numbers are still text here, so even the valid input may have issues.
  const before = issuesOf(valid);
  const passes = (change: Change) =>
    issuesOf(changed(valid, change)).every((at) => before.includes(at) && !at.startsWith(change.path.join()));
  const draw = (changes: Change[], wanted: number) => {
    const length = Math.min(changes.length, wanted);
    return fc.sample(fc.shuffledSubarray(changes, { minLength: length, maxLength: length }), { seed, numRuns: 1 })[0];
  };
  const passing = new Set(all.filter((change) => change.value !== undefined && passes(change)));
  const refused = all.filter((change) => !passing.has(change));
  const [always, others] = [true, false].map((wanted) =>
    [...passing].filter(({ value }) => USUAL_SUSPECTS.includes(value) === wanted),
  );
  return [...draw(refused, Math.ceil(count / 2)), ...always, ...draw(others, count)];
}
