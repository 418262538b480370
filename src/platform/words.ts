import type { MessageDescriptor } from "@lingui/core";
import { speech } from "./speech";

/** `error` is never set. It keeps Zod from taking a message for its options, and showing the id: use `saying`. */
export type Message = MessageDescriptor & { error?: symbol };

/** A plain string is English, and for staff. */
export type Words = string | Message;

/** Lingui decodes `\u0041` even in a value. A NUL, which no stored text has, keeps it from seeing one. */
const shielded = (value: unknown): unknown => (typeof value === "string" ? value.replaceAll("\\", "\\\0") : value);

export function say(words: Words): string {
  if (typeof words === "string") return words;
  const values = words.values && Object.entries(words.values).map(([name, value]) => [name, shielded(value)]);
  return speech()
    .i18n._({ ...words, values: values && Object.fromEntries(values) })
    .replaceAll("\0", "");
}

/**
 * What the macros compile to.
 * @public
 */
export const i18n = { _: say };

/** For Zod, which then words a fault when it finds one. */
export function saying(words: Words): { error(): string };
export function saying(words: Words | undefined): { error(): string } | undefined;
export function saying(words: Words | undefined): { error(): string } | undefined {
  return words === undefined ? undefined : { error: () => say(words) };
}

type Worded<Table> = Table extends Message
  ? string
  : Table extends ((...args: never[]) => unknown) | { $$typeof: symbol }
    ? Table
    : { -readonly [Key in keyof Table]: Worded<Table[Key]> };

const isTable = (value: unknown): value is object =>
  Array.isArray(value) || (value?.constructor === Object && !Object.hasOwn(value, "$$typeof"));

const isMessage = (value: object): value is Message =>
  "id" in value && Object.keys(value).every((key) => ["id", "message", "values"].includes(key));

/** The same table, in which each message reads as a string in the language of whoever reads it. Do not copy it while a module loads. */
export function worded<const Table extends object>(table: Table): Worded<Table> {
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(table))) {
    if (!isTable(value)) continue;
    if (isMessage(value)) Object.defineProperty(table, key, { get: () => say(value) });
    else worded(value);
  }
  return table as Worded<Table>;
}

/** One of the school's own texts, in the reader's language if it has been translated. */
export function written<Text extends string | null | undefined>(source: Text): Text | string {
  return (source && speech().versions?.get(source.replaceAll("\r\n", "\n"))) || source;
}

/** A copy with `change` applied to every string that stands, at any depth, under one of the keys. */
function withTexts<Value>(value: Value, keys: readonly string[], change: (text: string) => string): Value {
  const visit = (part: unknown, key: string): unknown => {
    if (typeof part === "string") return keys.includes(key) ? change(part) : part;
    if (Array.isArray(part)) return part.map((item) => visit(item, key));
    if (!isTable(part)) return part;
    return Object.fromEntries(Object.entries(part).map(([name, item]) => [name, visit(item, name)]));
  };
  return visit(value, "") as Value;
}

export function writtenAt<Value>(value: Value, keys: readonly string[]): Value {
  return speech().versions ? withTexts(value, keys, written) : value;
}

export function textsAt(value: unknown, keys: readonly string[]): string[] {
  const texts: string[] = [];
  withTexts(value, keys, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}
