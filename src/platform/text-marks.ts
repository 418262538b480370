/** What a translation has to keep: placeholders such as {first}, and the tags around a link or a bold word. */
export function marksIn(text: string): string[] {
  return [...new Set(text.match(/\{\w+\}|<\/?\d+>/g))];
}

export function sameMarks(source: string, version: string): boolean {
  return marksIn(source).sort().join() === marksIn(version).sort().join();
}

/** A number or a sign reads the same in any language. */
export const hasWords = (text: string): boolean => /\p{L}{2}/u.test(text);

const PLACEHOLDER = /\{(\w+)\}/g;

export function unknownPlaceholder(text: string, known: readonly string[]): string | undefined {
  return [...text.matchAll(PLACEHOLDER)].find(([, name = ""]) => !known.includes(name))?.[0];
}

/** In one pass, so that a name which looks like a placeholder stays a name. */
export function fillIn(text: string, values: Record<string, string>): string {
  return text.replace(PLACEHOLDER, (whole, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : whole,
  );
}
