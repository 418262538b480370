import { asc, desc, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { organizations, users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { Decision, InterviewState } from "~/features/interviews/labels";
import type { Interview } from "~/features/interviews/schemas";
import type { List, ListQuery } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { Actor, Scope } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { fetchPage } from "~/platform/server/database/listing";
import { found } from "~/platform/server/errors";
import { feedback, interviews } from "./tables";

/** An interview with the people in it. */
export type Details = typeof interviews.$inferSelect & {
  company: string;
  candidate: { id: string; first: string; last: string; email: string | null };
  interviewer: { id: string; first: string; name: string; title: string | null; email: string };
  decision: Decision | null;
};

function selectDetails(db: Database, which: SQL | undefined) {
  const latestDecision = db
    .select({ decision: feedback.decision })
    .from(feedback)
    .where(eq(feedback.interviewId, interviews.id))
    .orderBy(desc(feedback.submittedAt))
    .limit(1);
  return db
    .select({
      ...getTableColumns(interviews),
      company: organizations.name,
      candidate: { id: candidates.id, first: candidates.first, last: candidates.last, email: candidates.email },
      interviewer: { id: users.id, first: users.first, name: users.name, title: users.title, email: users.email },
      decision: sql<Decision | null>`${latestDecision}`,
    })
    .from(interviews)
    .innerJoin(organizations, eq(organizations.id, interviews.organizationId))
    .innerJoin(candidates, eq(candidates.id, interviews.candidateId))
    .innerJoin(users, eq(users.id, interviews.interviewerId))
    .where(which)
    .$dynamic();
}

export async function findDetails({ db }: Scope, which: SQL | undefined): Promise<Details> {
  return found(await selectDetails(db, which));
}

/** Open interviews first, soonest first; then the rest, latest first. */
export function pageOfDetails(
  { db }: Scope,
  which: SQL | undefined,
  open: SQL | undefined,
  query: ListQuery,
): Promise<List<Details>> {
  const order = [
    sql`(${open}) desc`,
    sql`case when ${open} then ${interviews.startsAt} end`,
    sql`coalesce(${interviews.startsAt}, ${interviews.createdAt}) desc`,
    asc(interviews.id),
  ];
  return fetchPage(db, () => selectDetails(db, which), order, query);
}

export function stateOf({ status, lastSlotAt }: Details, now: Date): InterviewState {
  return status === "invited" && lastSlotAt <= now ? "expired" : status;
}

/** A booking can be moved until it starts. */
export function isBookable(details: Details, now: Date): boolean {
  const state = stateOf(details, now);
  return state === "invited" || (state === "booked" && details.startsAt !== null && details.startsAt > now);
}

export function presentInterview(details: Details, actor: Actor, now: Date): Interview {
  const isStudent = actor.role === "student";
  return {
    ...details,
    state: stateOf(details, now),
    candidate: { id: details.candidateId, name: fullName(details.candidate) },
    decision: isStudent ? null : details.decision,
    can: {
      book: isStudent && isBookable(details, now),
      giveFeedback: actor.id === details.interviewerId && details.startsAt !== null && details.status !== "cancelled",
    },
  };
}
