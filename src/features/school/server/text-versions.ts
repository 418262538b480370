import { and, eq } from "drizzle-orm";
import * as z from "zod";
import { offered } from "~/platform/choices";
import { DONE, done, paragraphs } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { upsertRow } from "~/platform/server/database/rows";
import { invalid } from "~/platform/server/errors";
import { ask } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { hashToken } from "~/platform/server/tokens";
import { readFields } from "./fields";
import { campuses, cohorts, measures, programmes, textVersions } from "./tables";

declare module "~/platform/server/events" {
  interface Questions {
    /** The words that the school has written for visitors, applicants and students. */
    writtenTexts(asked: object): (string | null | undefined)[];
  }
}

export async function textsOfSchool({ db }: Scope): Promise<(string | null | undefined)[]> {
  const { lists, navigation, feePurpose, paymentInstructions } = await readSettings(db);
  const links = [...navigation.menu, navigation.button, ...navigation.footer.flatMap((group) => group.links)];
  return [
    ...(await db.select().from(programmes)).flatMap(
      ({ name, graduateTitle, summary, description, formatNote, facts }) => [
        ...[name, graduateTitle, summary, description, formatNote],
        ...facts.flatMap(({ title, text }) => [title, text]),
      ],
    ),
    ...(await db.select().from(measures)).map(({ label }) => label),
    ...(await db.select().from(cohorts)).map(({ name }) => name),
    ...(await db.select().from(campuses)).map(({ name }) => name),
    ...(await readFields(db)).flatMap(({ label, choices }) => [label, ...choices.map((one) => one.label)]),
    ...Object.values(lists).flatMap((list) => [list?.question, ...offered(list).map(({ label }) => label)]),
    ...[
      ...links.map((link) => link?.label),
      ...navigation.footer.map(({ heading }) => heading),
      feePurpose,
      paymentInstructions,
    ],
  ];
}

async function writtenTexts(scope: Scope): Promise<string[]> {
  return [...new Set((await ask(scope, "writtenTexts", {})).flat().flatMap((text) => text || []))];
}

const language = z.string().regex(/^[a-z]{2,3}(-[A-Z][A-Za-z]{1,3})?$/, "Give a language's tag, such as es or pt-BR.");

export const listTextVersions = procedure({
  access: ["website.manage"],
  route: "GET /texts/{language}",
  summary: "List every text that the school has written, with its version in a language",
})
  .input(z.object({ language }))
  .output(listOf(z.object({ source: z.string(), text: z.string().nullable() })))
  .handler(async ({ input, context }) => {
    const stored = await context.db.select().from(textVersions).where(eq(textVersions.language, input.language));
    const versions = new Map(stored.map(({ source, text }) => [source, text]));
    const items = (await writtenTexts(context)).map((source) => ({ source, text: versions.get(source) ?? null }));
    return { items, total: items.length };
  });

export const saveTextVersion = procedure({
  access: ["website.manage"],
  route: "PUT /texts/{language}",
  summary: "Keep a version of one of the school's texts in a language, or without `text` remove it",
  audit: "text_version.saved",
})
  .input(z.object({ language, source: z.string(), text: paragraphs(20_000) }))
  .output(done)
  .handler(async ({ input: { language, source, text }, context }) => {
    const { db } = context;
    const sourceHash = hashToken(source);
    if (!text) {
      await db
        .delete(textVersions)
        .where(and(eq(textVersions.language, language), eq(textVersions.sourceHash, sourceHash)));
      return DONE;
    }
    if (!(await writtenTexts(context)).includes(source))
      throw invalid("source", "The school has no such text, or has reworded it.");
    await upsertRow(db, textVersions, [textVersions.language, textVersions.sourceHash], {
      language,
      sourceHash,
      source,
      text,
    });
    return DONE;
  });
