import { and, eq, isNotNull, isNull, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { personWithin } from "~/features/accounts/server/reach";
import { users } from "~/features/accounts/server/tables";
import { feedback, interviews } from "~/features/interviews/server/tables";
import { may } from "~/platform/permissions";
import type { Actor, Scope } from "~/platform/server/context";
import { documents, offers, placements } from "./tables";

export const COMPANY_ROLES = ["employer", "hr"] as const;

export const BOTH_SIDES = ["employer", "hr", "student"] as const;

/**
 * The users who look after a candidate for a company: whoever the latest acceptance was handed to. Once that person has
 * left, the company's HR users do, or its managers where it has none.
 */
export function handlersOf(candidateId: SQLWrapper | string, organizationId: SQLWrapper | string): SQL {
  return sql`(select member.id from (
      select f.handed_to_id from ${feedback} f join ${interviews} i on i.id = f.interview_id
      where i.candidate_id = ${candidateId} and i.organization_id = ${organizationId} and f.deciding and f.decision = 'Accepted'
      order by f.submitted_at desc limit 1) latest
    join ${users} handler on handler.id = latest.handed_to_id
    join ${users} member on member.organization_id = ${organizationId} and member.deactivated_at is null
    where member.id = handler.id or (handler.deactivated_at is not null and (member.role = 'hr' or not exists (
      select from ${users} hr where hr.organization_id = ${organizationId} and hr.role = 'hr' and hr.deactivated_at is null))))`;
}

type Dealings = typeof offers | typeof documents | typeof interviews;

/** Rows about the candidates that the actor looks after. */
export function handledBy({ id, organizationId }: Actor, table: Dealings): SQL {
  return sql`(${table.organizationId} = ${organizationId} and ${id} in ${handlersOf(table.candidateId, table.organizationId)})`;
}

function ownSide(actor: Actor, table: Dealings): SQL {
  const { role, candidateId } = actor;
  if (may(actor, table === documents ? "hiring.documents" : "hiring.read"))
    return personWithin(actor, table.candidateId);
  if (role === "student" && candidateId) return eq(table.candidateId, candidateId);
  return role === "employer" || role === "hr" ? handledBy(actor, table) : sql`false`;
}

/** Managers share all of their company's; an HR user has those of the candidates handed to them. */
export function visibleDealings(actor: Actor, table: typeof offers | typeof interviews): SQL {
  const { role, organizationId } = actor;
  return role === "employer" && organizationId ? eq(table.organizationId, organizationId) : ownSide(actor, table);
}

/** They may hold tax and bank details, so a manager who handed the candidate on does not see them. */
export function visibleDocuments(actor: Actor): SQL {
  return ownSide(actor, documents);
}

/** An offer was accepted, and its job has not ended. */
export function standingHire(candidateId: SQLWrapper | string): SQL {
  const own = and(
    sql`${placements.candidateId} = ${candidateId}`,
    isNotNull(placements.offerId),
    isNull(placements.ending),
  );
  return sql`exists (select from ${placements} where ${own})`;
}

export async function isHired({ db }: Scope, candidateId: string): Promise<boolean> {
  const { rows } = await db.execute(sql`select where ${standingHire(candidateId)}`);
  return rows.length > 0;
}

/** A condition on `offers`: open, or accepted for a job that has not begun. */
export function liveOffers(today: string): SQL | undefined {
  const lastDay = sql`case when ${offers.acceptedAt} is null then ${offers.expiresOn} else ${offers.startsOn} end`;
  return and(isNull(offers.ending), or(isNull(lastDay), sql`${lastDay} >= ${today}`));
}
