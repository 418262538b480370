import type { SQL, SQLWrapper } from "drizzle-orm";
import { and, eq, getTableColumns, or, sql } from "drizzle-orm";
import { personWithin, programmeWithin } from "~/features/accounts/server/reach";
import { organizations, users } from "~/features/accounts/server/tables";
import { hasJoined, isActive } from "~/features/accounts/server/users";
import type { PostingState } from "~/features/openings/labels";
import { programmes } from "~/features/school/server/tables";
import { may } from "~/platform/permissions";
import type { Actor, ActorTransaction, Scope, TransactionScope } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { found } from "~/platform/server/errors";
import { schoolToday } from "~/platform/server/settings";
import { jobApplications, type PostingRow, postings } from "./tables";

export type PostingDetails = PostingRow & {
  state: PostingState;
  company: string;
  course: string | null;
  hasLogin: boolean;
};

/** Its last day counts at once, before any chore has come by. */
export function postingState(today: string): SQL<PostingState> {
  return sql`case when ${postings.closedAt} is not null or ${postings.closesOn} < ${today} then 'closed'
    when ${postings.held} then 'held' else 'open' end`;
}

export const postingCompany: SQL<string> = sql`coalesce(${organizations.name}, ${postings.companyName})`;

export function selectPostings(db: Database, today: string, which: SQL | undefined) {
  return db
    .select({
      ...getTableColumns(postings),
      state: postingState(today),
      company: postingCompany,
      course: programmes.code,
      hasLogin: sql<boolean>`exists (select from ${users} where ${managesAt(postings.organizationId)})`,
    })
    .from(postings)
    .leftJoin(organizations, eq(organizations.id, postings.organizationId))
    .leftJoin(programmes, eq(programmes.id, postings.programmeId))
    .where(which)
    .$dynamic();
}

/** A condition on `users`. */
export function managesAt(organizationId: SQLWrapper | string): SQL {
  return sql`(${users.organizationId} = ${organizationId} and ${users.role} = 'employer' and ${isActive} and ${hasJoined})`;
}

export async function findPosting(scope: Scope, which: SQL | undefined): Promise<PostingDetails> {
  return found(await selectPostings(scope.db, await schoolToday(scope), which));
}

/** Those that an actor looks after. */
export function managedPostings(actor: Actor): SQL {
  if (may(actor, "hiring.read")) return programmeWithin(actor, postings.programmeId);
  return actor.role === "employer" && actor.organizationId
    ? eq(postings.organizationId, actor.organizationId)
    : sql`false`;
}

/** Whoever holds this must not wait for a person: an applicant is locked first, and then their job. */
export async function lockPosting(scope: ActorTransaction, id: string): Promise<PostingDetails> {
  const which = and(eq(postings.id, id), managedPostings(scope.actor));
  await scope.db.select({ id: postings.id }).from(postings).where(which).for("no key update");
  return findPosting(scope, which);
}

/** Somebody with a limit also has the jobs that their people applied for, to read and to answer. */
export function readablePostings(actor: Actor): SQL | undefined {
  const { postingId, candidateId } = jobApplications;
  const appliedFor = sql`${postings.id} in (select ${postingId} from ${jobApplications} where ${personWithin(actor, candidateId)})`;
  return actor.limits ? or(managedPostings(actor), appliedFor) : managedPostings(actor);
}

/** Before any of its postings or requirements, which is the order in which a merge of companies takes them. */
export function holdCompany({ db }: TransactionScope, id: string): Promise<(typeof organizations.$inferSelect)[]> {
  return db.select().from(organizations).where(eq(organizations.id, id)).for("key share");
}
