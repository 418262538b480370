import { inArray, sql } from "drizzle-orm";
import type { LanguageState } from "~/features/school/language-schemas";
import { languageState, languagesInput } from "~/features/school/language-schemas";
import { isUntranslated, readTexts } from "~/features/school/server/text-versions";
import { DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict, invalid } from "~/platform/server/errors";
import { offeredLanguages } from "~/platform/server/language/speaking";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { languageName, SOURCE_LANGUAGE } from "~/platform/speech";
import { sitePages } from "./tables";

export const listLanguages = procedure({
  access: ["website.manage"],
  route: "GET /languages",
  summary: "List the languages that have a PO file, the default first, with what each still lacks",
})
  .output(listOf(languageState))
  .handler(async ({ context }) => {
    const { catalogues } = context.services;
    const offered = offeredLanguages(context.services, await readSettings(context.db));
    const items: LanguageState[] = [];
    for (const tag of new Set([...offered, ...catalogues.languages])) {
      const untranslated = (await readTexts(context, tag)).filter(isUntranslated).length;
      items.push({
        tag,
        name: languageName(tag, SOURCE_LANGUAGE),
        on: offered.includes(tag),
        missing: catalogues.of(tag).missing.length,
        untranslated,
      });
    }
    return { items, total: items.length };
  });

export const setLanguages = procedure({
  access: ["website.manage"],
  route: "PUT /settings/languages",
  summary: "Choose the school's default language, and the others that it offers",
  audit: "settings.changed",
})
  .input(languagesInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, services } = context;
    await lockForEdit(context, "settings");
    const [storedFirst, ...storedOthers] = offeredLanguages(services, await readSettings(db));
    const { first, others } = mergeEdit(
      input,
      { first: storedFirst, others: storedOthers },
      { first: "default language", others: "other languages" },
    );
    const languages = [...new Set([first, ...others])];
    const unknown = languages.find((tag) => !services.catalogues.languages.includes(tag));
    if (unknown) throw invalid(unknown === first ? "first" : "others", `There is no file ${unknown}.po.`);
    const prefixes = languages.length > 1 ? languages.map((tag) => `/${tag.toLowerCase()}`) : [];
    const [inTheWay] = await db
      .select()
      .from(sitePages)
      .where(inArray(sql`lower(${sitePages.path})`, prefixes));
    if (inTheWay) throw conflict(`The page ${inTheWay.path} has a language's address. Please delete it first.`);
    await saveSettings(db, { languages });
    return DONE;
  });
