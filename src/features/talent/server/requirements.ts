import { and, asc, desc, eq, isNull, lte, or, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { positionOf } from "~/features/school/server/programmes";
import { readSkillBook } from "~/features/school/server/skill-book";
import { programmes } from "~/features/school/server/tables";
import { saysOnlyRemote, TIMELINES, WORKPLACES } from "~/features/talent/labels";
import { type Requirement, requirement, requirementInput } from "~/features/talent/schemas";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { byId, DONE, done } from "~/platform/fields";
import { groupedBy, idsOf } from "~/platform/grouping";
import { type List, type ListQuery, listOf, listQuery, withoutPaging } from "~/platform/lists";
import { nameOfPlace } from "~/platform/places";
import type { TransactionScope } from "~/platform/server/context";
import {
  type Actor,
  type ActorScope,
  inTransaction,
  longScope,
  organizationOf,
  type Scope,
} from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { mergeEdit } from "~/platform/server/edits";
import { found, invalid } from "~/platform/server/errors";
import type { Events } from "~/platform/server/events";
import { ask, publish } from "~/platform/server/events";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { withPlace } from "~/platform/server/places/stored-places";
import { procedure } from "~/platform/server/procedure";
import { requirements } from "./tables";

type Row = typeof requirements.$inferSelect;

export type Opening = Omit<Row, "place"> & Pick<Requirement, "filled" | "place">;

declare module "~/platform/server/events" {
  interface Events {
    requirementChanged: { requirement: Row };
    requirementDeleting: { requirementId: string };
  }
  interface Questions {
    /** One id for each hire that takes an opening of that requirement. */
    hiresFor(of: { requirementIds: string[] }): (string | null)[];
  }
}

/** No requirement leaves the server without how much of it is filled. */
export async function withFilled(scope: Scope, rows: Row[]): Promise<Opening[]> {
  const hires = (await ask(scope, "hiresFor", { requirementIds: idsOf(rows) })).flat();
  const hiresOf = groupedBy(hires, (id) => id ?? "");
  return rows.map((row) => ({
    ...row,
    place: nameOfPlace(row.place),
    filled: row.filledByErased + hiresOf(row.id).length,
  }));
}

function ownRequirement(actor: Actor, id: string): SQL | undefined {
  return and(eq(requirements.id, id), eq(requirements.organizationId, organizationOf(actor)));
}

export async function findRequirement({ db, actor }: ActorScope, id: string): Promise<Row> {
  return found(await db.select().from(requirements).where(ownRequirement(actor, id)));
}

/** For a form that may name one, in the field `requirementId`. */
export async function checkOwnRequirement({ db }: Scope, actor: Actor, id: string | null): Promise<void> {
  if (id && !(await db.$count(requirements, ownRequirement(actor, id))))
    throw invalid("requirementId", "Please choose one of your company's requirements.");
}

async function detailsOf(
  scope: Scope,
  { id: _, workplace = "onSite", ...input }: z.output<typeof requirementInput>,
): Promise<Omit<typeof requirements.$inferInsert, "id" | "organizationId">> {
  const programme = (await scope.db.select().from(programmes)).find((one) => positionOf(one) === input.position);
  if (!programme) throw invalid("position", "Please choose a position.");
  const skills = (await readSkillBook(scope.db)).distinct(input.skills.flatMap((skill) => skill || []));
  return withPlace(scope, {
    ...{ ...input, programmeId: programme.id, skills: skills.map(({ name }) => name) },
    workplace: saysOnlyRemote(input.location) ? "remote" : workplace,
  });
}

async function findRequirements(scope: ActorScope, query: ListQuery, among?: SQL): Promise<List<Requirement>> {
  const { db, actor } = scope;
  const { id, organizationId, position, location, skills, createdAt } = requirements;
  const matching = and(
    among,
    eq(organizationId, organizationOf(actor)),
    matchesWords([position, location, skills], query.q),
  );
  const page = await fetchPage(
    db,
    () => db.select().from(requirements).where(matching).$dynamic(),
    [desc(createdAt), asc(id)],
    query,
  );
  return { ...page, items: await withFilled(scope, page.items) };
}

export const listRequirements = procedure({
  access: ["employer", "hr"],
  route: "GET /requirements",
  summary: "List the company's hiring requirements",
})
  .input(listQuery)
  .output(listOf(requirement))
  .handler(({ input, context }) => findRequirements(context, input));

export const exportRequirements = procedure({
  access: ["employer", "hr"],
  route: "GET /requirements/export",
  summary: "Export every requirement of the company that the search matches",
  audit: "requirements.exported",
  ...CSV_ROUTE,
})
  .input(listQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) =>
    csvExport<Requirement>(
      "requirements",
      {
        position: (row) => row.position,
        location: (row) => row.location,
        timeline: (row) => row.timeline,
        openings: (row) => row.openings,
        filled: (row) => row.filled,
        skills: (row) => row.skills.join(", "),
        workplace: (row) => WORKPLACES[row.workplace],
      },
      (paging) =>
        findRequirements(
          { ...longScope(services, now), actor },
          { ...input, ...paging },
          lte(requirements.createdAt, now),
        ),
    ),
  );

async function announced(scope: TransactionScope, saved: Row[]): Promise<Opening> {
  await publish(scope, "requirementChanged", { requirement: found(saved) });
  return found(await withFilled(scope, saved));
}

export const addRequirement = procedure({
  access: ["employer"],
  route: "POST /requirements",
  summary: "Add a hiring requirement",
})
  .input(requirementInput)
  .output(requirement)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const organizationId = organizationOf(scope.actor);
      const details = { ...(await detailsOf(scope, input)), id: input.id, organizationId };
      const saved = await scope.db
        .insert(requirements)
        .values(details)
        .onConflictDoUpdate({
          target: requirements.id,
          set: details,
          setWhere: eq(requirements.organizationId, organizationId),
        })
        .returning();
      return announced(scope, saved);
    }),
  );

export const getRequirement = procedure({
  access: ["employer", "hr"],
  route: "GET /requirements/{id}",
  summary: "Read a hiring requirement",
})
  .input(byId)
  .output(requirement)
  .handler(async ({ input, context }) => found(await withFilled(context, [await findRequirement(context, input.id)])));

export const editRequirement = procedure({
  access: ["employer"],
  route: "PUT /requirements/{id}",
  summary: "Change a hiring requirement",
})
  .input(requirementInput.extend({ ...byId.shape, ...EDIT_FIELDS }))
  .output(requirement)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const own = ownRequirement(scope.actor, input.id);
      const stored = found(await scope.db.select().from(requirements).where(own).for("no key update"));
      const merged = mergeEdit(input, {
        ...stored,
        timeline: TIMELINES.find((one) => one === stored.timeline) ?? null,
      });
      const asItWas = saysOnlyRemote(stored.location) ? undefined : stored.workplace;
      const details = await detailsOf(scope, { ...merged, workplace: merged.workplace ?? asItWas });
      return announced(scope, await scope.db.update(requirements).set(details).where(own).returning());
    }),
  );

export const deleteRequirement = procedure({
  access: ["employer"],
  route: "DELETE /requirements/{id}",
  summary: "Delete a hiring requirement",
})
  .input(byId)
  .output(done)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const own = ownRequirement(scope.actor, input.id);
      const { id: requirementId } = found(await scope.db.select().from(requirements).where(own).for("no key update"));
      await publish(scope, "requirementDeleting", { requirementId });
      await scope.db.delete(requirements).where(own);
      return DONE;
    }),
  );

export async function keepFilled({ db }: Scope, id: string): Promise<void> {
  await db
    .update(requirements)
    .set({ filledByErased: sql`${requirements.filledByErased} + 1` })
    .where(eq(requirements.id, id));
}

export async function renamePosition(
  { db }: Scope,
  { programmeId, position, formerly }: Events["programmeRenamed"],
): Promise<void> {
  const namedOnly = and(isNull(requirements.programmeId), eq(requirements.position, formerly));
  await db
    .update(requirements)
    .set({ position, programmeId })
    .where(or(eq(requirements.programmeId, programmeId), namedOnly));
}
