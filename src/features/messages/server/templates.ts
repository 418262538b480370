import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import { messageTemplate, templateInput } from "~/features/messages/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { lockForEdit } from "~/platform/server/edits";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { WRITERS } from "./audience";
import { messageTemplates } from "./tables";
export const listTemplates = procedure({
  access: WRITERS,
  route: "GET /message-templates",
  summary: "List the school's templates for messages",
})
  .output(listOf(messageTemplate))
  .handler(async ({ context }) => {
    const items = await context.db.select().from(messageTemplates).orderBy(messageTemplates.name);
    return { items, total: items.length };
  });

const MOST_TEMPLATES = 200;

export const saveTemplate = procedure({
  access: ["messages.send"],
  route: "POST /message-templates",
  summary: "Keep a message as a template for all who write. One of the same name gives way only with `replace`",
  audit: "template.saved",
})
  .input(templateInput)
  .output(done)
  .handler(async ({ input: { replace, ...row }, context }) => {
    const { db } = context;
    await lockForEdit(context, "message templates");
    const [stored] = await db.select().from(messageTemplates).where(eq(messageTemplates.name, row.name));
    if (stored && !replace && !isDeepStrictEqual({ ...stored, ...row }, stored))
      throw conflict("There is a template of that name. Choose another, or replace it.", "name");
    if (!stored && (await db.$count(messageTemplates)) >= MOST_TEMPLATES)
      throw conflict(`There are ${MOST_TEMPLATES} templates. Delete one first.`);
    await db.insert(messageTemplates).values(row).onConflictDoUpdate({ target: messageTemplates.name, set: row });
    return DONE;
  });

export const deleteTemplate = procedure({
  access: ["messages.send"],
  route: "DELETE /message-templates/{id}",
  summary: "Delete a template",
  audit: "template.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    await context.db.delete(messageTemplates).where(eq(messageTemplates.id, input.id));
    return DONE;
  });
