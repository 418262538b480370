import { AsyncLocalStorage } from "node:async_hooks";
import { type I18n, setupI18n } from "@lingui/core";
import { eq } from "drizzle-orm";
import type { Scope, Services } from "~/platform/server/context";
import { countryOf, type Settings } from "~/platform/server/settings";
import { textVersions } from "~/platform/server/tables";
import { SOURCE_LANGUAGE, SOURCE_LOCALE, type Speech, speakBy, suiting } from "~/platform/speech";
import { compile } from "./catalogues";

export function translator(language: string, locale: string, messages: Record<string, string>): I18n {
  return setupI18n({ locale: language, locales: locale, messages: { [language]: messages } }).setMessagesCompiler(
    compile,
  );
}

/** For staff, employers, programs and jobs. The server's code has its English in it, so this needs no catalogue. */
export const PLAIN_ENGLISH: Speech = {
  language: SOURCE_LANGUAGE,
  locale: SOURCE_LOCALE,
  prefix: "",
  ofLearner: false,
  i18n: translator(SOURCE_LANGUAGE, SOURCE_LOCALE, {}),
};

// One for the process, also where this module is loaded again, as it is in development.
const shared = globalThis as { footholdReaders?: AsyncLocalStorage<Speech> };
shared.footholdReaders ??= new AsyncLocalStorage();
const readers = shared.footholdReaders;

/** Until this is called, asking for words throws, which finds any module that does so while it loads. */
export function startSpeaking(): void {
  speakBy(() => readers.getStore() ?? PLAIN_ENGLISH);
}

export function speaking<Result>(speech: Speech, work: () => Result): Result {
  return readers.run(speech, work);
}

/** For words that are stored or sent to staff in the course of a learner's request. @english */
export function inEnglish<Result>(work: () => Result): Result {
  return speaking(PLAIN_ENGLISH, work);
}

/** Those that the school has turned on and that still have a file, its default first. */
export function offeredLanguages({ catalogues }: Services, { languages }: Settings): [string, ...string[]] {
  const [first = SOURCE_LANGUAGE, ...others] = languages.filter((language) => catalogues.languages.includes(language));
  return [first, ...others];
}

/** Foothold's own words alone, for what is said before the database is asked, or without it. */
export function bareSpeech({ catalogues }: Services, language: string, locale: string = language): Speech {
  return {
    language,
    locale,
    prefix: "",
    ofLearner: true,
    i18n: translator(language, locale, catalogues.of(language).messages),
  };
}

const kept = new WeakMap<Services, Map<string, { edition: string; versions: Map<string, string> }>>();

async function versionsIn({ services, db }: Scope, language: string, edition: string): Promise<Map<string, string>> {
  const byLanguage = kept.get(services) ?? new Map();
  kept.set(services, byLanguage);
  if (byLanguage.get(language)?.edition === edition) return byLanguage.get(language).versions;
  const rows = await db.select().from(textVersions).where(eq(textVersions.language, language));
  const own = rows.map(({ source, text }) => [source, text] as const);
  const versions = new Map([...services.catalogues.of(language).starters, ...own]);
  byLanguage.set(language, { edition, versions });
  return versions;
}

/** For a visitor, an applicant or a student. A language that is not on offer gives way to the default. */
export async function learnerSpeech(
  scope: Scope,
  settings: Settings,
  wanted: string | null | undefined,
): Promise<Speech> {
  const offered = offeredLanguages(scope.services, settings);
  const language = suiting(wanted, offered)[0] ?? offered[0];
  const { region = countryOf(settings) || undefined } = new Intl.Locale(language);
  return {
    ...bareSpeech(scope.services, language, new Intl.Locale(language, { region }).baseName),
    prefix: language === offered[0] ? "" : `/${language}`,
    versions: await versionsIn(scope, language, settings.textsEdition),
  };
}
