import { randomUUID } from "node:crypto";
import { and, desc, eq } from "drizzle-orm";
import * as z from "zod";
import type { SchoolText } from "~/features/school/language-schemas";
import { schoolText, textQuery, versionInput } from "~/features/school/language-schemas";
import { COMMON_LISTS, offered } from "~/platform/choices";
import { DONE, done } from "~/platform/fields";
import { searchWords } from "~/platform/search-words";
import type { Scope } from "~/platform/server/context";
import { upsertRow } from "~/platform/server/database/rows";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { invalid } from "~/platform/server/errors";
import { ask } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { textVersions } from "~/platform/server/tables";
import { hashToken } from "~/platform/server/tokens";
import { fold } from "~/platform/sheet-values";
import { hasWords, marksIn, sameMarks } from "~/platform/text-marks";
import { textsAt } from "~/platform/words";
import { readFields } from "./fields";
import { campuses, cohorts, measures, programmes } from "./tables";

export interface PlaceOfTexts {
  name: string;
  texts: (string | null | undefined)[];
  /** Versions that Foothold has of some of them, besides those in its catalogue. */
  shipped?: Map<string, string>;
}

declare module "~/platform/server/events" {
  interface Questions {
    /** The words that the school has written for visitors, applicants and students. */
    writtenTexts(asked: { language: string }): PlaceOfTexts[];
  }
}

export async function textsOfSchool({ db }: Scope): Promise<PlaceOfTexts[]> {
  const { lists, navigation, feePurpose, paymentInstructions } = await readSettings(db);
  const taught = await db.select().from(measures).orderBy(measures.position);
  const shownFields = (await readFields(db)).filter(({ visibility, retired }) => visibility !== "staff" && !retired);
  const names = [
    ...(await db.select().from(cohorts).orderBy(desc(cohorts.startsOn))),
    ...(await db.select().from(campuses)),
  ];
  return [
    { name: "Menu and footer", texts: textsAt(navigation, ["label", "heading"]) },
    ...(await db.select().from(programmes).orderBy(programmes.position)).map(
      ({ id, name, graduateTitle, summary, description, formatNote, facts }) => ({
        name: `Program: ${name}`,
        texts: [
          name,
          graduateTitle,
          summary,
          description,
          formatNote,
          ...textsAt(facts, ["title", "text"]),
          ...taught.flatMap(({ programmeId, label }) => (programmeId === id ? label : [])),
        ],
      }),
    ),
    {
      name: "Lists of choices",
      texts: COMMON_LISTS.flatMap((name) => [lists[name]?.question, ...textsAt(offered(lists[name]), ["label"])]),
    },
    { name: "Fields", texts: textsAt(shownFields, ["label"]) },
    { name: "Cohorts and campuses", texts: names.map(({ name }) => name) },
    { name: "Payments", texts: [feePurpose, paymentInstructions] },
  ];
}

/** Each text with the places where it stands. */
function placesByText(all: PlaceOfTexts[]): Map<string, string[]> {
  const places = new Map<string, string[]>();
  for (const { name, texts } of all) {
    for (const source of new Set(
      texts.flatMap((text) => (text && hasWords(text) ? text.replaceAll("\r\n", "\n") : [])),
    ))
      places.set(source, [...(places.get(source) ?? []), name]);
  }
  return places;
}

export async function readTexts(scope: Scope, language: string): Promise<(SchoolText & { places: string[] })[]> {
  const stored = await scope.db.select().from(textVersions).where(eq(textVersions.language, language));
  const versions = new Map(stored.map(({ source, text }) => [source, text]));
  const { catalogues } = scope.services;
  const all = (await ask(scope, "writtenTexts", { language })).flat();
  const starters = new Map([
    ...(catalogues.languages.includes(language) ? catalogues.of(language).starters : []),
    ...all.flatMap(({ shipped = [] }) => [...shipped]),
  ]);
  return [...placesByText(all)].map(([source, places]) => ({
    ...{ id: hashToken(source), place: places[0] ?? "", places, source },
    ...{ text: versions.get(source) ?? null, shipped: starters.get(source) ?? null },
  }));
}

export const isUntranslated = ({ text, shipped }: SchoolText): boolean => text === null && shipped === null;

export const listTextVersions = procedure({
  access: ["website.manage"],
  route: "GET /texts/{language}",
  summary: "List every text that the school has written, with its version in a language",
})
  .input(textQuery)
  .output(
    z.object({ items: z.array(schoolText), total: z.int(), more: z.boolean().optional(), places: z.array(z.string()) }),
  )
  .handler(async ({ input: { language, place = "", untranslated, q = "", page, pageSize }, context }) => {
    const all = await readTexts(context, language);
    const words = searchWords(q).map(fold);
    const matching = all.filter((one) => {
      const searched = fold(`${one.source} ${one.text ?? one.shipped ?? ""}`);
      return (
        one.places.some((name) => name.startsWith(place)) &&
        (!untranslated || isUntranslated(one)) &&
        words.every((word) => searched.includes(word))
      );
    });
    return {
      items: pageSize ? matching.slice((page - 1) * pageSize, page * pageSize) : matching,
      total: matching.length,
      places: [...new Set(all.flatMap(({ places }) => places))],
    };
  });

export const saveTextVersion = procedure({
  access: ["website.manage"],
  route: "PUT /texts/{language}",
  summary: "Keep a version of one of the school's texts in a language, or without `text` remove it",
  audit: "text_version.saved",
})
  .input(versionInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db } = context;
    const { language, id: sourceHash = hashToken(input.source ?? "") } = input;
    await lockForEdit(context, "texts");
    const stored = (await readTexts(context, language)).find(({ id }) => id === sourceHash);
    const { text } = mergeEdit(input, stored && { text: stored.text ?? stored.shipped }, { text: "translation" });
    if (text && text !== stored?.shipped) {
      if (!stored) throw invalid("source", "The school has no such text, or has reworded it.");
      const { source } = stored;
      if (!sameMarks(source, text)) {
        const marks = marksIn(source).join(" ");
        throw invalid(
          "text",
          marks ? `Keep these as they are, and add no others: ${marks}` : `The original has no ${marksIn(text)[0]}.`,
        );
      }
      await upsertRow(db, textVersions, [textVersions.language, textVersions.sourceHash], {
        language,
        sourceHash,
        source,
        text,
      });
    } else {
      await db
        .delete(textVersions)
        .where(and(eq(textVersions.language, language), eq(textVersions.sourceHash, sourceHash)));
    }
    await saveSettings(db, { textsEdition: randomUUID() });
    return DONE;
  });
