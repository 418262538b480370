// An edit carries what it was made from. Only what differs from that is written, and not over somebody else's change.

export type Parts = Record<string, unknown>;

const MAX_DEPTH = 50;

/** Equal for values that a form cannot tell apart: nothing and "", line endings, the order of keys. */
function plain(value: unknown, depth = 0): unknown {
  if (depth > MAX_DEPTH) return null;
  if (typeof value === "string") return value.replaceAll("\r\n", "\n").trim() || null;
  if (typeof value !== "object" || value === null) return value ?? null;
  if (Array.isArray(value)) {
    const items = value.map((item) => plain(item, depth + 1));
    return items.some((item) => item !== null)
      ? items.slice(0, items.findLastIndex((item) => item !== null) + 1)
      : null;
  }
  const entries = Object.entries(value).map(([key, item]) => [key, plain(item, depth + 1)] as const);
  const given = entries.filter(([, item]) => item !== null).sort(([a], [b]) => (a < b ? -1 : 1));
  return given.length > 0 ? Object.fromEntries(given) : null;
}

export function isSamePart(one: unknown, other: unknown): boolean {
  return JSON.stringify(plain(one)) === JSON.stringify(plain(other));
}

/** A part is a field, or a member of one, such as `skills[2]` or `fields[laptop]`. */
export function partOf(values: object, name: string): unknown {
  const [field = "", place] = name.split(/[[\]]/);
  const value: unknown = Object.hasOwn(values, field) ? Reflect.get(values, field) : undefined;
  return place && typeof value === "object" && value ? partOf(value, place) : place ? undefined : value;
}

export function changedSince(was: Parts, sent: object): string[] {
  return Object.keys(was).filter((name) => !isSamePart(was[name], partOf(sent, name)));
}

export function pickParts<Values extends object, Name extends keyof Values>(
  values: Values,
  ...names: Name[]
): Pick<Values, Name> {
  return Object.fromEntries(names.map((name) => [name, values[name] ?? null])) as Pick<Values, Name>;
}

export interface Edit {
  was?: Parts | undefined;
  overwrite?: boolean | undefined;
}

export const UNSEEN_DRAFT =
  "Somebody else has changed this draft. Save yours, load the page again to see both, and then publish.";
