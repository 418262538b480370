import { and, asc, desc, eq } from "drizzle-orm";
import { requirement, requirementInput } from "~/features/talent/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { listOf, listQuery } from "~/platform/lists";
import { organizationOf } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { found } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { requirements } from "./tables";

export const listRequirements = procedure({
  access: ["employer", "hr"],
  route: "GET /requirements",
  summary: "List the company's hiring requirements",
})
  .input(listQuery)
  .output(listOf(requirement))
  .handler(({ input, context: { db, actor } }) => {
    const { id, organizationId, position, location, skills, createdAt } = requirements;
    const matching = and(
      eq(organizationId, organizationOf(actor)),
      matchesWords([position, location, skills], input.q),
    );
    const select = () => db.select().from(requirements).where(matching).$dynamic();
    return fetchPage(db, select, [desc(createdAt), asc(id)], input);
  });

export const addRequirement = procedure({
  access: ["employer"],
  route: "POST /requirements",
  summary: "Add a hiring requirement",
})
  .input(requirementInput)
  .output(requirement)
  .handler(async ({ input, context: { db, actor } }) => {
    const organizationId = organizationOf(actor);
    const details = { ...input, organizationId, skills: [...new Set(input.skills.flatMap((skill) => skill || []))] };
    return found(
      await db
        .insert(requirements)
        .values(details)
        .onConflictDoUpdate({
          target: requirements.id,
          set: details,
          setWhere: eq(requirements.organizationId, organizationId),
        })
        .returning(),
    );
  });

export const deleteRequirement = procedure({
  access: ["employer"],
  route: "DELETE /requirements/{id}",
  summary: "Delete a hiring requirement",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context: { db, actor } }) => {
    const own = and(eq(requirements.id, input.id), eq(requirements.organizationId, organizationOf(actor)));
    found(await db.delete(requirements).where(own).returning());
    return DONE;
  });
