import { type Messages, setupI18n } from "@lingui/core";
import { type Context, createContext, use } from "react";
import { ownPath, SOURCE_LANGUAGE, SOURCE_LOCALE, speakBy, type Wording } from "~/platform/speech";

/** That of the document, which also serves the error page when no loader has run. */
export const FirstWording: Context<Wording> = createContext<Wording>({
  language: SOURCE_LANGUAGE,
  locale: SOURCE_LOCALE,
  prefix: "",
  ofLearner: false,
  messages: "",
});

export const WORDING_ELEMENT = "wording";

const i18n = setupI18n();
const loading = new Map<string, Promise<void>>();
const loaded = new Set<string>();
let shown: Wording;
let leaving: Promise<never> | undefined;

function leaveFor(address: string): Promise<never> {
  // Replacing an address with itself would only jump to its fragment.
  leaving ??= new Promise(() =>
    new URL(address, location.href).href === location.href ? location.reload() : location.replace(address),
  );
  return leaving;
}

async function load({ language, messages }: Wording): Promise<void> {
  const response = await fetch(messages);
  if (!response.ok) throw new Error(`${messages} answered ${response.status}.`);
  i18n.load(language, (await response.json()) as Messages);
  loaded.add(messages);
}

/** In the browser, before anything is drawn. */
export async function startWording(): Promise<Wording> {
  const wording: Wording = JSON.parse(document.getElementById(WORDING_ELEMENT)?.dataset.wording ?? "");
  await load(wording);
  i18n.activate(wording.language, wording.locale);
  shown = wording;
  speakBy(() => ({ ...shown, i18n }));
  return wording;
}

/** Holds a page back until its area's messages are here. One in another language is loaded afresh, at its address. */
export function useWording(wording: Wording, path: string): void {
  if (typeof document === "undefined") return;
  const address = ownPath(path, wording.prefix);
  if (wording.language !== shown.language || wording.prefix !== shown.prefix) use(leaveFor(address));
  shown = wording;
  if (loaded.has(wording.messages)) return;
  const arrival = loading.get(wording.messages) ?? load(wording).catch(() => leaveFor(address));
  loading.set(wording.messages, arrival);
  use(arrival);
}
