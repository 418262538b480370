import { eq } from "drizzle-orm";
import { byLegalKind, legalTextInput } from "~/features/site/schemas";
import type { LegalText } from "~/features/site/views";
import { legalText } from "~/features/site/views";
import { DONE, done } from "~/platform/fields";
import { withParagraphs } from "~/platform/rich-paragraphs";
import { plainText } from "~/platform/rich-text";
import type { Scope } from "~/platform/server/context";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { invalid } from "~/platform/server/errors";
import { ask } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { written } from "~/platform/words";
import { LEGAL_TEMPLATES } from "./legal-templates";
import { legalTexts } from "./tables";

declare module "~/platform/server/events" {
  interface Questions {
    assessesAnybody(asked: object): boolean;
  }
}

async function readLegalText(scope: Scope, kind: LegalText["kind"]): Promise<LegalText> {
  const { db } = scope;
  const [own] = await db.select().from(legalTexts).where(eq(legalTexts.kind, kind));
  if (own) return own;
  const assesses = (await ask(scope, "assessesAnybody", {})).includes(true);
  return { kind, body: LEGAL_TEMPLATES[kind]({ ...(await readSettings(db)), assesses }), updatedAt: null };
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
    return { ...text, body: withParagraphs(text.body, written) };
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
