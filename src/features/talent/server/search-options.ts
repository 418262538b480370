import { and, desc, eq, exists, not, or, sql } from "drizzle-orm";
import { visibleCandidates } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { cohorts, programmes } from "~/features/school/server/tables";
import { hideNamesInput, searchOptions } from "~/features/talent/schemas";
import { notReleased } from "~/features/training/server/enrolments";
import { enrolments } from "~/features/training/server/tables";
import { DONE, done } from "~/platform/fields";
import { procedure } from "~/platform/server/procedure";
import { skillFilters } from "./skill-filters";
import { nameHiders } from "./tables";

export const getSearchOptions = procedure({
  access: ["employer"],
  route: "GET /candidate-search",
  summary: "Read the cohorts that have candidates, and whether the caller hides names",
})
  .output(searchOptions)
  .handler(async ({ context }) => {
    const { db, actor } = context;
    const members = db
      .select({ id: candidates.id })
      .from(enrolments)
      .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
      .where(and(eq(enrolments.cohortId, cohorts.id), notReleased, visibleCandidates(actor)));
    const theirs = db
      .select({ id: candidates.id })
      .from(candidates)
      .where(and(eq(candidates.programmeId, programmes.id), visibleCandidates(actor)));
    return {
      hideNames: actor.hidesNames === true,
      skillFilters: await skillFilters(context),
      programmes: await db
        .select({ code: programmes.code, name: programmes.name })
        .from(programmes)
        .where(or(not(programmes.archived), exists(theirs)))
        .orderBy(programmes.position),
      cohorts: await db
        .select({ id: cohorts.id, name: cohorts.name, courseName: programmes.name })
        .from(cohorts)
        .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
        // By the index, and only as far as each cohort's first member. For `exists` the planner would join everybody.
        .where(sql`${members.orderBy(enrolments.status).limit(1)} is not null`)
        .orderBy(desc(cohorts.startsOn), programmes.position),
    };
  });

export const setHideNames = procedure({
  access: ["employer"],
  route: "PUT /candidate-search",
  summary: "Hide, from the caller, the names and photos of those whom the company has sent no inquiry",
})
  .input(hideNamesInput)
  .output(done)
  .handler(async ({ input, context: { db, actor } }) => {
    if (input.hideNames) await db.insert(nameHiders).values({ userId: actor.id }).onConflictDoNothing();
    else await db.delete(nameHiders).where(eq(nameHiders.userId, actor.id));
    // Without scripts, the same request goes on to draw the list.
    actor.hidesNames = input.hideNames;
    return DONE;
  });
