import { randomUUID } from "node:crypto";
import { and, asc, eq, inArray, isNotNull, isNull, lte, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { holdOffLeavings } from "~/features/accounts/server/deactivation";
import { readStaff } from "~/features/accounts/server/staff";
import { organizations, users } from "~/features/accounts/server/tables";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import type { Task } from "~/features/desk/schemas";
import { byTask, task, taskDoneInput, taskEdit, taskInput, taskQuery } from "~/features/desk/schemas";
import { byId, DONE, done } from "~/platform/fields";
import type { List } from "~/platform/lists";
import { listOf, withoutPaging } from "~/platform/lists";
import { may } from "~/platform/permissions";
import type { AuditDetails } from "~/platform/server/audit";
import type { ActorTransaction, Scope, TransactionScope } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { mergeEdit } from "~/platform/server/edits";
import { found, invalid, sentWithOtherContent } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { refuseIfHeld } from "~/platform/server/holds";
import { demand, procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import type { Reader, Topic } from "./access";
import { canOpen, chooseColleague, lockTopic, visibleTasks } from "./access";
import { tasks } from "./tables";

type Query = z.output<typeof taskQuery>;

/** Open ones by their day, then the done, latest first. */
export async function findTasks({ db }: Scope, reader: Reader, query: Query, among?: SQL): Promise<List<Task>> {
  const { state, candidateId, organizationId, dueBy, assigneeId: wanted = "anyone" } = query;
  const matching = and(
    among,
    visibleTasks(reader),
    state && (state === "open" ? isNull : isNotNull)(tasks.doneAt),
    wanted === "anyone" ? undefined : eq(tasks.assigneeId, wanted === "me" ? reader.id : wanted),
    candidateId ? eq(tasks.candidateId, candidateId) : undefined,
    organizationId ? eq(tasks.organizationId, organizationId) : undefined,
    dueBy ? lte(tasks.dueOn, dueBy) : undefined,
    matchesWords([tasks.title, candidates.first, candidates.last, organizations.name], query.q),
  );
  const select = () =>
    db
      .select({
        row: tasks,
        assignee: sql<string>`${users.name}`.as("assignee"),
        person: sql<string | null>`${candidateName}`.as("person"),
        partner: sql<string | null>`${organizations.name}`.as("partner"),
      })
      .from(tasks)
      .innerJoin(users, eq(users.id, tasks.assigneeId))
      .leftJoin(candidates, eq(candidates.id, tasks.candidateId))
      .leftJoin(organizations, eq(organizations.id, tasks.organizationId))
      .where(matching)
      .$dynamic();
  const order = [sql`${tasks.doneAt} desc nulls first`, asc(tasks.dueOn), asc(tasks.createdAt), asc(tasks.id)];
  const page = await fetchPage(db, select, order, query);
  const items = page.items.map(({ row, assignee, person, partner }) => ({
    ...row,
    assignee: { id: row.assigneeId, name: assignee },
    candidate: row.candidateId ? { id: row.candidateId, name: person ?? "" } : null,
    organization: row.organizationId ? { id: row.organizationId, name: partner ?? "" } : null,
  }));
  return { ...page, items };
}

export const listTasks = procedure({
  access: ["tasks.use"],
  route: "GET /tasks",
  summary: "List tasks: the open ones by their day, then the done",
})
  .input(taskQuery)
  .output(listOf(task))
  .handler(({ input, context }) => findTasks(context, context.actor, input));

export const exportTasks = procedure({
  access: ["tasks.use"],
  route: "GET /tasks/export",
  summary: "Export the tasks that the filters match",
  audit: "tasks.exported",
  ...CSV_ROUTE,
})
  .input(taskQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) =>
    csvExport<Task>(
      "tasks",
      {
        Task: (row) => row.title,
        Due: (row) => row.dueOn,
        Assignee: (row) => row.assignee.name,
        About: (row) => (row.candidate ?? row.organization)?.name ?? null,
        Done: (row) => row.doneAt,
      },
      (paging) => findTasks(longScope(services, now), actor, { ...input, ...paging }, lte(tasks.createdAt, now)),
    ),
  );

async function checkAssignee(scope: Scope, id: string, topic: Topic & { forCoaches?: boolean }): Promise<void> {
  const assignee = await chooseColleague(scope, id, topic, "assigneeId");
  if (!may(assignee, "tasks.use")) throw invalid("assigneeId", `The roles of ${assignee.name} have no tasks.`);
  if (topic.forCoaches && !may(assignee, "notes.coaching"))
    throw invalid("assigneeId", `${assignee.name} does not coach.`);
}

export const addTask = procedure({
  access: ["tasks.use"],
  route: "POST /tasks",
  summary: "Give oneself or a colleague a task, about a person, a partner or neither",
  limit: { name: "tasks", max: 2000, minutes: 60 },
  audit: "task.added",
})
  .input(taskInput)
  .output(byId)
  .handler(async ({ input: { requestId: id = randomUUID(), ...given }, context }) => {
    const { db, actor, now } = context;
    if (given.candidateId && given.organizationId)
      throw invalid("organizationId", "A task is about a person or about a partner, and not both.");
    await holdOffLeavings(context);
    await lockTopic(context, given);
    const row = { ...given, id, assigneeId: given.assigneeId ?? actor.id, createdById: actor.id };
    await checkAssignee(context, row.assigneeId, row);
    await db
      .insert(tasks)
      .values({ ...row, createdAt: now })
      .onConflictDoNothing();
    const stored = found(await db.select().from(tasks).where(eq(tasks.id, id)));
    const differs = Object.entries(row).some(([name, value]) => (value ?? null) !== Reflect.get(stored, name));
    if (differs) throw sentWithOtherContent("another task");
    context.about({ candidateId: row.candidateId, targetId: id });
    return { id };
  });

async function lockTask(scope: ActorTransaction & { about(details: AuditDetails): void }, id: string) {
  const select = () =>
    scope.db
      .select()
      .from(tasks)
      .where(and(eq(tasks.id, id), visibleTasks(scope.actor)));
  await holdOffLeavings(scope);
  await lockTopic(scope, found(await select()));
  const row = found(await select().for("update"));
  if (row.forCoaches && row.assigneeId !== scope.actor.id)
    demand(scope, "notes.coaching", "This task is for the coaches to settle.");
  scope.about({ candidateId: row.candidateId, targetId: id });
  return row;
}

export const editTask = procedure({
  access: ["tasks.use"],
  route: "PUT /tasks/{taskId}",
  summary: "Change a task's words, day or assignee",
  audit: "task.edited",
})
  .input(taskEdit)
  .output(done)
  .handler(async ({ input, context }) => {
    const row = await lockTask(context, input.taskId);
    const { title, dueOn, assigneeId = row.assigneeId } = mergeEdit(input, row, { title: "task", dueOn: "day" });
    if (assigneeId !== row.assigneeId) await checkAssignee(context, assigneeId, row);
    if (title !== row.title && row.candidateId) await refuseIfHeld(context, { candidateId: row.candidateId });
    await context.db.update(tasks).set({ title, dueOn, assigneeId }).where(eq(tasks.id, row.id));
    return DONE;
  });

export const setTaskDone = procedure({
  access: ["tasks.use"],
  route: "PUT /tasks/{taskId}/done",
  summary: "Tick a task off, or open it again. It then goes to the caller if its assignee can no longer do it",
  audit: "task.done_set",
})
  .input(taskDoneInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const row = await lockTask(context, input.taskId);
    const [assignee] = await readStaff(context, eq(users.id, row.assigneeId));
    const able = assignee && may(assignee, "tasks.use") && (await canOpen(context, assignee, row));
    const change = input.done
      ? { doneAt: row.doneAt ?? context.now }
      : { doneAt: null, assigneeId: able ? row.assigneeId : context.actor.id };
    await context.db.update(tasks).set(change).where(eq(tasks.id, row.id));
    return DONE;
  });

export const deleteTask = procedure({
  access: ["tasks.use"],
  route: "DELETE /tasks/{taskId}",
  summary: "Delete a task",
  audit: "task.deleted",
})
  .input(byTask)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id, candidateId } = await lockTask(context, input.taskId);
    if (candidateId) await refuseIfHeld(context, { candidateId });
    await context.db.delete(tasks).where(eq(tasks.id, id));
    return DONE;
  });

/** For a task that nobody has typed. It is due today. Hold off leavings, and lock its person, first. */
export async function openTask(
  scope: TransactionScope,
  given: { id: string; title: string; candidateId: string; assigneeId: string; forCoaches: boolean },
): Promise<void> {
  await scope.db
    .insert(tasks)
    .values({ ...given, createdById: given.assigneeId, dueOn: await schoolToday(scope), createdAt: scope.now });
}

/** For a task whose reason has gone. */
export async function closeTasks({ db, now }: TransactionScope, ids: string[]): Promise<void> {
  await db
    .update(tasks)
    .set({ doneAt: now })
    .where(and(inArray(tasks.id, ids), isNull(tasks.doneAt)));
}
