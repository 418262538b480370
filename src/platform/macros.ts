// Lingui's macros, which the build replaces with look-ups in the catalogue. The bodies here give English to the tools
// that load the source unbuilt: drizzle-kit and Playwright.
import type { ReactNode } from "react";
import type { Message } from "./words";

/** `{ name: value }` gives a value a name for translators. */
type Value = string | number | Record<string, string | number>;

const unnamed = (value: Value): unknown => (typeof value === "object" ? Object.values(value)[0] : value);

/** The words in the reader's language. It is for inside functions: while a module loads, nobody is reading yet. */
export function t(parts: TemplateStringsArray, ...values: Value[]): string {
  return String.raw({ raw: parts }, ...values.map(unnamed));
}

/** Words to be said later, by `say`, `saying` or `worded`. */
export function msg(parts: TemplateStringsArray, ...values: Value[]): Message {
  return { id: "", message: t(parts, ...values) };
}

/** `#` stands for the count. */
export function plural(count: number | Record<string, number>, forms: { one: string; other: string }): string {
  return forms[unnamed(count) === 1 ? "one" : "other"].replace("#", String(unnamed(count)));
}

/** For words with elements among them. */
export function Trans({ children }: { children: ReactNode }): ReactNode {
  return children;
}
