import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type CompiledMessage, compileMessageOrThrow } from "@lingui/message-utils/compileMessage";
import { generateMessageId } from "@lingui/message-utils/generateMessageId";
import PO from "pofile";
import { OperatorError } from "~/platform/server/operator-error";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { LANGUAGE_TAG, SOURCE_LANGUAGE } from "~/platform/speech";
import { sameMarks } from "~/platform/text-marks";

interface Catalogue {
  /** Foothold's own words, by id. Where a translation is missing, English stands in. */
  messages: Record<string, string>;
  /** The texts that a new school starts with, by their English. */
  starters: Map<string, string>;
  /** The English of the entries that have no translation that can be used. */
  missing: string[];
}

const SHIPPED = join(PACKAGE_ROOT, "locales");

/** The context of an entry that is a school's text, and so is not in ICU's syntax. */
const STARTER = "school";

const compiled = new Map<string, CompiledMessage>();

export function compile(message: string): CompiledMessage {
  const tokens = compiled.get(message) ?? compileMessageOrThrow(message);
  compiled.set(message, tokens);
  return tokens;
}

export function valuesIn(tokens: CompiledMessage): string[] {
  return tokens.flatMap((token) => {
    if (typeof token === "string") return token.match(/<\/?\d+\/?>/g) ?? [];
    const [name, , forms] = token;
    const inner = typeof forms === "object" && forms ? Object.values(forms).filter(Array.isArray) : [];
    return [`{${name}}`, ...inner.flatMap(valuesIn)];
  });
}

/** A translation that lost a value or a link would lose somebody their date or their way in. */
function fits({ msgctxt, msgid }: Entry, text: string): boolean {
  if (msgctxt === STARTER) return sameMarks(msgid, text);
  try {
    const [given, wanted] = [text, msgid].map((one) => [...new Set(valuesIn(compile(one)))].sort().join());
    return given === wanted;
  } catch {
    return false;
  }
}

type Entry = PO["items"][number];

const keyOf = ({ msgid, msgctxt }: Entry): string => generateMessageId(msgid, msgctxt ?? "");
const entriesOf = (path: string): Entry[] => PO.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, "")).items;

function readCatalogue(language: string, files: string[]): Catalogue {
  const translations = new Map<string, string>();
  for (const entry of files.flatMap(entriesOf)) {
    const [text] = entry.msgstr;
    if (text && !entry.obsolete && !entry.flags.fuzzy && fits(entry, text)) translations.set(keyOf(entry), text);
  }
  const catalogue: Catalogue = { messages: {}, starters: new Map(), missing: [] };
  for (const entry of entriesOf(join(SHIPPED, "messages.pot"))) {
    const key = keyOf(entry);
    const text = translations.get(key) ?? (language === SOURCE_LANGUAGE ? entry.msgid : undefined);
    if (text === undefined) catalogue.missing.push(entry.msgid);
    if (entry.msgctxt !== STARTER) catalogue.messages[key] = text ?? entry.msgid;
    else if (text !== undefined) catalogue.starters.set(entry.msgid, text);
  }
  return catalogue;
}

export interface Catalogues {
  languages: string[];
  /** Read when it is first needed. */
  of(language: string): Catalogue;
}

/** The operator's files lie over the shipped ones, entry by entry. */
export function openCatalogues(ownFolder?: string): Catalogues {
  const files = new Map<string, string[]>([[SOURCE_LANGUAGE, []]]);
  for (const folder of [SHIPPED, ...(ownFolder ? [ownFolder] : [])]) {
    for (const name of readdirSync(folder).filter((file) => /^[^.].*\.po$/.test(file))) {
      // Translation tools write pt_BR.
      const language = name.slice(0, -".po".length).replace("_", "-");
      if (!LANGUAGE_TAG.test(language))
        throw new OperatorError(`Name ${join(folder, name)} after its language, such as fr.po or pt-BR.po.`);
      files.set(language, [...(files.get(language) ?? []), join(folder, name)]);
    }
  }
  const read = new Map<string, Catalogue>();
  return {
    languages: [...files.keys()],
    of(language) {
      const catalogue = read.get(language) ?? readCatalogue(language, files.get(language) ?? []);
      read.set(language, catalogue);
      return catalogue;
    },
  };
}
