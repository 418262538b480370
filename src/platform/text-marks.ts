/** What a translation has to keep: placeholders such as {first}, and the tags around a link or a bold word. */
export function marksIn(text: string): string[] {
  return [...new Set(text.match(/\{\w+\}|<\/?\d+>/g))];
}

export function sameMarks(source: string, version: string): boolean {
  return marksIn(source).sort().join() === marksIn(version).sort().join();
}

/** A number or a sign reads the same in any language. */
export const hasWords = (text: string): boolean => /\p{L}{2}/u.test(text);
