/** Direction marks, soft hyphens and spaces of no width. The joiners stay: Persian and emoji are spelled with them. */
const INVISIBLE = /[\u00AD\u061C\u180E\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF]/g;

/** Phones and PDFs put them around what is copied, and nobody can see them to take them out. */
export function withoutInvisibleMarks(text: string): string {
  return text.replace(INVISIBLE, "");
}
