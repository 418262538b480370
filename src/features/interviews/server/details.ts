import { and, asc, desc, eq, getTableColumns, not, type SQL, sql } from "drizzle-orm";
import { organizations, users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { Decision } from "~/features/interviews/labels";
import type { Interview } from "~/features/interviews/schemas";
import { requirements } from "~/features/talent/server/tables";
import { MINUTE_MS } from "~/platform/durations";
import type { List, ListQuery } from "~/platform/lists";
import type { Period } from "~/platform/periods";
import type { Scope, TransactionScope } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { withTotal } from "~/platform/server/database/listing";
import { found } from "~/platform/server/errors";
import { decidingFeedback, openInterviews, stateOf } from "./access";
import { feedback, interviewColleagues, interviews } from "./tables";

export interface Panelist {
  id: string;
  first: string;
  name: string;
  title: string | null;
  email: string;
  active: boolean;
}

/** An interview with the people in it. */
export type Details = typeof interviews.$inferSelect & {
  company: string;
  requirement: Interview["requirement"];
  candidate: { id: string; first: string; last: string; email: string | null };
  interviewer: Panelist;
  colleagues: Panelist[];
  decision: Decision | null;
};

const colleagues = sql<Panelist[]>`(
  select coalesce(json_agg(json_build_object('id', u.id, 'first', u.first, 'name', u.name, 'title', u.title, 'email', u.email, 'active', u.deactivated_at is null) order by u.name), '[]')
  from ${interviewColleagues} c join ${users} u on u.id = c.user_id where c.interview_id = ${interviews.id})`;

function selectDetails(db: Database, which: SQL | undefined) {
  const decision = db.select({ decision: feedback.decision }).from(feedback).where(decidingFeedback).limit(1);
  return db
    .select({
      ...getTableColumns(interviews),
      company: organizations.name,
      requirement: { id: requirements.id, position: requirements.position, location: requirements.location },
      candidate: { id: candidates.id, first: candidates.first, last: candidates.last, email: candidates.email },
      interviewer: {
        id: users.id,
        first: users.first,
        name: users.name,
        title: users.title,
        email: users.email,
        active: sql<boolean>`${users.deactivatedAt} is null`,
      },
      colleagues,
      decision: sql<Decision | null>`${decision}`,
    })
    .from(interviews)
    .innerJoin(organizations, eq(organizations.id, interviews.organizationId))
    .innerJoin(candidates, eq(candidates.id, interviews.candidateId))
    .innerJoin(users, eq(users.id, interviews.interviewerId))
    .leftJoin(requirements, eq(requirements.id, interviews.requirementId))
    .where(which)
    .$dynamic();
}

export async function findDetails({ db }: Scope, which: SQL | undefined): Promise<Details> {
  return found(await selectDetails(db, which));
}

export async function listDetails({ db }: Scope, which: SQL | undefined): Promise<Details[]> {
  return selectDetails(db, which).orderBy(interviews.startsAt);
}

/** Changes to one interview take turns. Lock its candidate before it, if at all. */
export async function lockDetails(scope: TransactionScope, which: SQL | undefined): Promise<Details> {
  const { id } = found(await scope.db.select({ id: interviews.id }).from(interviews).where(which).for("no key update"));
  return findDetails(scope, eq(interviews.id, id));
}

/** Open interviews first, soonest first; then the rest, latest first. `which` may name the candidate and the company. */
export async function pageOfDetails(
  { db, now }: Scope,
  which: SQL | undefined,
  query: ListQuery,
): Promise<List<Details>> {
  const { id, startsAt, endedAt, createdAt } = interviews;
  const open = openInterviews(now);
  const latestFirst = [sql`coalesce(${endedAt}, ${startsAt}, ${createdAt}) desc`, asc(id)];
  // PostgreSQL drops a left join that the filter does not use.
  const matching = (also?: SQL) =>
    db
      .select({ id })
      .from(interviews)
      .leftJoin(organizations, eq(organizations.id, interviews.organizationId))
      .leftJoin(candidates, eq(candidates.id, interviews.candidateId))
      .where(and(which, also));
  // Taken apart, each kind comes from an index, and only the page is joined to its people.
  const last = query.page * query.pageSize;
  const page = sql`array(${matching(open)
    .orderBy(startsAt, ...latestFirst)
    .limit(last)
    .getSQL()})
    || array(${matching(not(open))
      .orderBy(...latestFirst)
      .limit(last)
      .getSQL()})`;
  const items = await selectDetails(db, sql`${id} = any((${page})[${last - query.pageSize + 1}:${last}])`).orderBy(
    desc(open),
    sql`case when ${open} then ${startsAt} end`,
    ...latestFirst,
  );
  return withTotal(db, items, () => matching().$dynamic(), query);
}

export function panelOf({ interviewer, colleagues: others }: Details): Panelist[] {
  return [interviewer, ...others];
}

export function slotOf({ startsAt, durationMinutes }: Details): Period | undefined {
  return startsAt ? { start: startsAt, end: new Date(+startsAt + durationMinutes * MINUTE_MS) } : undefined;
}

/** A booking can be moved until it starts. */
export function isBookable(details: Details, now: Date): boolean {
  const state = stateOf(details, now);
  return state === "invited" || (state === "booked" && details.startsAt !== null && details.startsAt > now);
}

export function wasDecidedEarly({ status, endedAt }: Details): boolean {
  return status === "completed" && endedAt !== null;
}
