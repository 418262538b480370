import { LANGUAGES, type Language } from "~/platform/code";

/** Anybody in the room can write anything into the shared document. */
export function languageOf(stored: unknown): Language {
  return (Object.keys(LANGUAGES) as Language[]).find((language) => language === stored) ?? "javascript";
}
