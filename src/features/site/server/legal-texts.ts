import { eq } from "drizzle-orm";
import { byLegalKind, legalTextInput } from "~/features/site/schemas";
import type { LegalText } from "~/features/site/views";
import { legalText } from "~/features/site/views";
import { DONE, done } from "~/platform/fields";
import { paragraphsOf, withParagraphs } from "~/platform/rich-paragraphs";
import type { RichText } from "~/platform/rich-text";
import { plainText } from "~/platform/rich-text";
import type { Scope } from "~/platform/server/context";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { invalid } from "~/platform/server/errors";
import { ask } from "~/platform/server/events";
import { inEnglish, speaking } from "~/platform/server/language/speaking";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import type { Speech } from "~/platform/speech";
import { speech } from "~/platform/speech";
import { written } from "~/platform/words";
import { LEGAL_TEMPLATES } from "./legal-templates";
import { legalTexts } from "./tables";

declare module "~/platform/server/events" {
  interface Questions {
    assessesAnybody(asked: object): boolean;
  }
}

async function templateOf(scope: Scope, kind: LegalText["kind"]): Promise<() => RichText> {
  const traits = {
    ...(await readSettings(scope.db)),
    assesses: (await ask(scope, "assessesAnybody", {})).includes(true),
  };
  return () => LEGAL_TEMPLATES[kind](traits);
}

async function readLegalText(scope: Scope, kind: LegalText["kind"]): Promise<LegalText> {
  const [own] = await scope.db.select().from(legalTexts).where(eq(legalTexts.kind, kind));
  return own ?? { kind, body: (await templateOf(scope, kind))(), updatedAt: null };
}

/** By their English. The paragraphs that a school keeps of the template keep their translation. */
export async function templateParagraphs(
  scope: Scope,
  kind: LegalText["kind"],
  reader: Speech,
): Promise<Map<string, string>> {
  const template = await templateOf(scope, kind);
  const translated = paragraphsOf(speaking(reader, template));
  return new Map(paragraphsOf(inEnglish(template)).map((source, index) => [source, translated[index] ?? source]));
}

export const getLegalText = procedure({
  access: "anyone",
  route: "GET /site/legal/{kind}",
  summary: "Read the privacy policy or the terms",
})
  .input(byLegalKind)
  .output(legalText)
  .handler(async ({ input, context }) => {
    const text = await readLegalText(context, input.kind);
    const shipped = await templateParagraphs(context, input.kind, speech());
    return {
      ...text,
      body: withParagraphs(
        text.body,
        (source) => (written(source) === source && shipped.get(source)) || written(source),
      ),
    };
  });

export const saveLegalText = procedure({
  access: ["website.manage"],
  route: "PUT /site/legal/{kind}",
  summary: "Publish the school's own text in place of the template",
  audit: "legal_text.saved",
})
  .input(legalTextInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, now } = context;
    if (!plainText(input.body).trim()) throw invalid("body", "The text must not be empty.");
    await lockForEdit(context, input.kind);
    const row = { ...mergeEdit(input, await readLegalText(context, input.kind), { body: "text" }), updatedAt: now };
    await db.insert(legalTexts).values(row).onConflictDoUpdate({ target: legalTexts.kind, set: row });
    return DONE;
  });

export const restoreLegalTemplate = procedure({
  access: ["website.manage"],
  route: "DELETE /site/legal/{kind}",
  summary: "Go back to the template",
  audit: "legal_text.restored",
})
  .input(byLegalKind)
  .output(done)
  .handler(async ({ input, context: { db } }) => {
    await db.delete(legalTexts).where(eq(legalTexts.kind, input.kind));
    return DONE;
  });
