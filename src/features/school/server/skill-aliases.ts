import { eq, sql } from "drizzle-orm";
import { skillAliases, skillAliasesInput } from "~/features/school/skill-names";
import { byId, DONE, done } from "~/platform/fields";
import { listOf, listQuery } from "~/platform/lists";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { found, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { skillKey } from "~/platform/skill-key";
import { skillNames } from "./tables";

export const listSkillAliases = procedure({
  access: ["school.manage"],
  route: "GET /skill-aliases",
  summary: "List the skills that have other spellings",
})
  .input(listQuery)
  .output(listOf(skillAliases))
  .handler(({ input, context: { db } }) => {
    const matching = matchesWords([skillNames.name, skillNames.aliases], input.q);
    const order = [sql`lower(${skillNames.name})`, sql`${skillNames.id}`];
    return fetchPage(db, () => db.select().from(skillNames).where(matching).$dynamic(), order, input);
  });

export const saveSkillAliases = procedure({
  access: ["school.manage"],
  route: "POST /skill-aliases",
  summary: "Say which spellings count as one skill, in search, matches and reports",
  audit: "skill_aliases.saved",
})
  .input(skillAliasesInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { db } = context;
    await lockForEdit(context, "skill names");
    const all = await db.select().from(skillNames);
    const stored = input.id ? found(all.filter(({ id }) => id === input.id)) : undefined;
    const { name, aliases } = mergeEdit(input, stored, { aliases: "other spellings" });
    const repeat = all.find((row) => row.name === name && row.aliases.join() === aliases.join());
    if (repeat && !stored) return repeat;
    for (const spelling of [name, ...aliases]) {
      const [key, field] = [skillKey(spelling), spelling === name ? "name" : "aliases"];
      const owner = all.find((row) => row !== stored && [row.name, ...row.aliases].map(skillKey).includes(key));
      if (owner) throw invalid(field, `“${spelling}” already counts as ${owner.name}. Change that skill instead.`);
      if (!key) throw invalid(field, `“${spelling}” has no word in it.`);
    }
    const write = stored
      ? db.update(skillNames).set({ name, aliases }).where(eq(skillNames.id, stored.id))
      : db.insert(skillNames).values({ name, aliases });
    const { id } = found(await write.returning());
    context.about({ targetId: id });
    return { id };
  });

export const deleteSkillAliases = procedure({
  access: ["school.manage"],
  route: "DELETE /skill-aliases/{id}",
  summary: "Let a skill's spellings count apart again",
  audit: "skill_aliases.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    context.about({ targetId: id });
    found(await context.db.delete(skillNames).where(eq(skillNames.id, id)).returning());
    return DONE;
  });
