import type { MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import { parseAccept } from "hono/utils/accept";
import { findPage } from "~/pages/find-page";
import type { Page } from "~/pages/route-table";
import type { Actor, RequestScope, Services } from "~/platform/server/context";
import {
  bareSpeech,
  learnerSpeech,
  offeredLanguages,
  PLAIN_ENGLISH,
  speaking,
} from "~/platform/server/language/speaking";
import { readSettings } from "~/platform/server/settings";
import { LANGUAGE_COOKIE, LANGUAGE_HEADER, type Speech, suiting } from "~/platform/speech";
import type { HttpContext, HttpEnvironment } from "./environment";

export interface Address {
  /** The one that it begins with, if any. */
  language: string | undefined;
  path: string;
}

export function readAddress(pathname: string, languages: string[]): Address {
  const [, first = "", rest = ""] = /^\/([^/]*)(.*)$/.exec(pathname) ?? [];
  const language = languages.find((one) => one.toLowerCase() === first.toLowerCase());
  // One slash only: two would make the rest an address on another host.
  return { language, path: language ? rest.replace(/^[/\\]*/, "/") : pathname };
}

/** Those of the languages that a header asks for, best first. */
function accepted(header: string | undefined, languages: string[]): string[] {
  return parseAccept(header ?? "").flatMap(({ type, q }) => (q > 0 ? suiting(type, languages) : []));
}

/** What somebody has chosen with the switch, and then what they have set their browser to. */
export function wishedLanguages(c: HttpContext, languages: string[]): string[] {
  const chosen = languages.filter((one) => one === getCookie(c, LANGUAGE_COOKIE));
  return [...new Set([...chosen, ...accepted(c.req.header("accept-language"), languages)])];
}

const readsEnglish = (actor: Actor | null): boolean => actor !== null && actor.role !== "student";

/** A guard refuses before the school's settings are read, and goes by what the request itself names. */
export function speakAsAsked(services: Services): MiddlewareHandler<HttpEnvironment> {
  const { languages } = services.catalogues;
  return (c, next) => {
    const address = readAddress(c.req.path, languages);
    c.set("pagePath", address.path);
    const language = address.language ?? languages.find((one) => one === c.req.header(LANGUAGE_HEADER));
    return language ? speaking(bareSpeech(services, language), next) : next();
  };
}

/** A program that names no language gets English, and the school's texts as they were written. */
export async function apiSpeech(c: HttpContext, scope: RequestScope): Promise<Speech> {
  const { actor, services } = scope;
  const named = c.req.header(LANGUAGE_HEADER);
  const wishes = actor?.language ?? wishedLanguages(c, services.catalogues.languages)[0];
  if (!named && (readsEnglish(actor) || !wishes)) return PLAIN_ENGLISH;
  const settings = await readSettings(scope.db);
  const offered = offeredLanguages(services, settings);
  const wanted = accepted(named, offered)[0] ?? suiting(actor?.language, offered)[0];
  return learnerSpeech(scope, settings, wanted ?? wishedLanguages(c, offered)[0]);
}

/** How the router asks for a page's data alone. */
export const DATA_ENDING: RegExp = /(_root)?\.data$/;

interface PageSpeech {
  /** Its prefix is the one that the page belongs under. */
  speech: Speech;
  /** The prefix that the request came with, and what follows it. */
  asked: { prefix: string; path: string };
  page: Page | undefined;
}

/** On a public page the address decides. Behind the sign-in, the account does. */
export async function pageSpeech(c: HttpContext, scope: RequestScope, pathname: string): Promise<PageSpeech> {
  const { actor, services } = scope;
  const settings = await readSettings(scope.db);
  const offered = offeredLanguages(services, settings);
  const { language, path } = readAddress(pathname, services.catalogues.languages);
  const page = findPage(path.replace(DATA_ENDING, ""));
  const addressed = offered.length > 1 ? offered.find((one) => one === language) : undefined;
  // A school's own page may be called /es. But a link that was mailed in a language outlives its turning off.
  const isPrefixed = addressed !== undefined || (language !== undefined && page?.path !== "/" && page?.path !== "*");
  const asked = isPrefixed
    ? { prefix: pathname.slice(0, 1 + (language?.length ?? 0)), path }
    : { prefix: "", path: pathname };
  if (page?.access && readsEnglish(actor)) return { speech: PLAIN_ENGLISH, asked, page };

  const kept = suiting(actor?.language, offered)[0];
  const wanted = (page?.access ? (kept ?? addressed) : (addressed ?? kept)) ?? wishedLanguages(c, offered)[0];
  const speech = await learnerSpeech(scope, settings, wanted);
  // The default language answers under its prefix too, for a browser that is set to another and keeps no cookie.
  return { speech: speech.language === addressed ? { ...speech, prefix: `/${addressed}` } : speech, asked, page };
}
