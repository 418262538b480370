import type { I18n } from "@lingui/core";

/** How the present reader is spoken to. A browser has one, and the server one for each request or mail. */
export interface Speech {
  language: string;
  /** For dates, numbers and money: the language as the school's country writes it. */
  locale: string;
  /** What the addresses of their pages begin with, such as `/es`. */
  prefix: string;
  i18n: I18n;
  ofLearner: boolean;
  /** The school's own texts in this language, by their source. Staff have none, so that they edit what was written. */
  versions?: { get(source: string): string | undefined };
}

/** What a page needs in order to speak as its server did. */
export interface Wording extends Pick<Speech, "language" | "locale" | "prefix" | "ofLearner"> {
  /** The address of its area's messages. */
  messages: string;
}

export const SOURCE_LANGUAGE = "en";
export const SOURCE_LOCALE = "en-US";

export const LANGUAGE_TAG = /^[a-z]{2,3}(-([A-Z]{2}|[A-Z][a-z]{3}|\d{3}))?$/;

/** A page's script names its language to the API with this. */
export const LANGUAGE_HEADER = "x-language";

export const LANGUAGE_COOKIE = "foothold.language";

// The command and the pages are separate bundles, each with a copy of this module.
const shared = globalThis as { footholdSpeech?: () => Speech };

export function speakBy(find: () => Speech): void {
  shared.footholdSpeech = find;
}

export function speech(): Speech {
  if (!shared.footholdSpeech) throw new Error("Words were asked for while a module loaded. Use msg there, not t.");
  return shared.footholdSpeech();
}

export function currentLocale(): string {
  return shared.footholdSpeech?.().locale ?? SOURCE_LOCALE;
}

/** For a link that the router does not make. */
export function ownPath(path: string, prefix: string = speech().prefix): string {
  return prefix ? `${prefix}${path.replace(/^\/(?=$|[?#])/, "")}` : path;
}

/** For an address that leaves the pages, as in a mail or a calendar. One elsewhere stays as it is. */
export function ownUrl(publicUrl: string, url: string): string {
  const isPage = url.startsWith(`${publicUrl}/`) && !url.startsWith(`${publicUrl}/api/`);
  return isPage ? `${publicUrl}${ownPath(url.slice(publicUrl.length))}` : url;
}

const names = new Map<string, string>();

/** "Español", or with `to` "Spanish". */
export function languageName(language: string, to: string = language): string {
  const name =
    names.get(`${language} ${to}`) ?? new Intl.DisplayNames(to, { type: "language" }).of(language) ?? language;
  names.set(`${language} ${to}`, name);
  return name.charAt(0).toLocaleUpperCase(to) + name.slice(1);
}

/** Those of the languages that suit a tag, the exact one first: pt-BR is better than nothing for a reader of pt. */
export function suiting(tag: string | null | undefined, languages: string[]): string[] {
  const primary = (one: string): string | undefined => one.toLowerCase().split("-")[0];
  const exact = languages.filter((one) => one.toLowerCase() === tag?.toLowerCase());
  return [...exact, ...languages.filter((one) => primary(one) === primary(tag ?? ""))];
}

export function listed(words: string[], type: "conjunction" | "disjunction" = "conjunction"): string {
  return new Intl.ListFormat(currentLocale(), { type }).format(words);
}

/** For a script's requests. Staff screens send none, so that they get the school's texts as they were written. */
export function languageHeader(): Record<string, string> {
  return speech().ofLearner ? { [LANGUAGE_HEADER]: speech().language } : {};
}

/** The language of the learner whose request this is. Staff and programs have none to give anybody. */
export function learnersLanguage(): string | undefined {
  return speech().ofLearner ? speech().language : undefined;
}
