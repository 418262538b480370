import { generateMessageId } from "@lingui/message-utils/generateMessageId";
import { eq } from "drizzle-orm";
import type { Scope, Services } from "~/platform/server/context";
import type { Settings } from "~/platform/server/settings";
import { mailWordings } from "~/platform/server/tables";
import type { Speech } from "~/platform/speech";
import { translator } from "./speaking";

interface Rewording {
  edition: string;
  own: Map<string, string>;
  messages: Record<string, string>;
}

const kept = new WeakMap<Services, Map<string, Rewording>>();

async function rewordingOf({ services, db }: Scope, language: string, edition: string): Promise<Rewording> {
  const byLanguage = kept.get(services) ?? new Map<string, Rewording>();
  kept.set(services, byLanguage);
  const known = byLanguage.get(language);
  if (known?.edition === edition) return known;
  const rows = await db.select().from(mailWordings).where(eq(mailWordings.language, language));
  const messages = { ...services.catalogues.of(language).messages };
  for (const { source, text } of rows) messages[generateMessageId(source)] = text;
  const fresh = { edition, messages, own: new Map(rows.map(({ source, text }) => [source, text])) };
  byLanguage.set(language, fresh);
  return fresh;
}

/** The same speech, with the school's own words for its automatic mails. Pages never have them. */
export async function reworded(scope: Scope, { textsEdition }: Settings, speech: Speech): Promise<Speech> {
  const { language, locale, versions, ofLearner } = speech;
  const { own, messages } = await rewordingOf(scope, language, textsEdition);
  if (!ofLearner || own.size === 0) return speech;
  return {
    ...speech,
    i18n: translator(language, locale, messages),
    versions: { get: (source) => own.get(source) ?? versions?.get(source) },
  };
}
