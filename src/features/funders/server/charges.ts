import { and, type SQL, sql } from "drizzle-orm";
import type { z } from "zod";
import { holdPeople } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { HELP_KINDS } from "~/features/coaching/labels";
import { helpGiven } from "~/features/coaching/server/tables";
import type { ChargeKind } from "~/features/funders/labels";
import { CHARGING_NEEDS } from "~/features/funders/labels";
import { type Chargeable, chargeable, chargeInput, chargeQuery, type Grant, howMany } from "~/features/funders/schemas";
import { entries, funds, stands } from "~/features/payments/server/tables";
import { cohorts } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { candidateIdsOf } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import type { ActorScope, ActorTransaction, Scope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { matchesFolded } from "~/platform/server/database/listing";
import { conflict, invalid } from "~/platform/server/errors";
import { refuseIfHeld } from "~/platform/server/holds";
import { demand, procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { findGrant, lockGrants } from "./grants";
import { begunSeats } from "./seat-days";
import { fundingGrants, grantCharges } from "./tables";

/** Each selects `id`, `candidate_id`, `programme_id`, `entry_id`, `help_id`, `what`, `cents`, `day` and `last_day`. */
const THINGS: Record<ChargeKind, (timeZone: string) => SQL> = {
  enrollment: (timeZone) => sql`
    select seat.id::text, candidate_id, seat.programme_id, null::bigint as entry_id, null::uuid as help_id, name as what,
      null::int as cents, began_on as day, coalesce(left_on, 'infinity') as last_day
    from (${begunSeats(timeZone, sql`status <> 'released'`)}) seat join ${cohorts} cohort on cohort.id = cohort_id`,
  scholarship: () => sql`
    select ${entries}.id::text, candidate_id, programme_id, ${entries}.id as entry_id, null::uuid as help_id,
      coalesce(fund.name, 'Scholarship') as what, -owed_cents as cents, "on" as day, "on" as last_day
    from ${entries} left join ${funds} fund on fund.id = fund_id
    where kind = 'scholarship' and candidate_id is not null and ${stands}`,
  help: () => sql`
    select id::text, candidate_id, programme_id, null::bigint as entry_id, id as help_id,
      ${JSON.stringify(HELP_KINDS)}::jsonb ->> kind as what, cost_cents as cents, given_on as day, given_on as last_day
    from ${helpGiven}`,
};

/** What lies within the grant's dates, as `thing`. */
async function thingsFor({ db }: Scope, { startsOn, endsOn }: Grant, kind: ChargeKind): Promise<SQL> {
  const all = THINGS[kind]((await readSettings(db)).timeZone);
  return sql`(select * from (${all}) every where day <= ${endsOn} and last_day >= ${startsOn}) thing`;
}

const OF_THING = sql`(charge.candidate_id, charge.programme_id) = (thing.candidate_id, thing.programme_id)
  and charge.entry_id is not distinct from thing.entry_id and charge.help_id is not distinct from thing.help_id`;

const chargedTo = ({ id }: Grant): SQL =>
  sql`exists (select from ${grantCharges} charge where grant_id = ${id} and ${OF_THING})`;

const inCohort = (kind: ChargeKind, cohortId: string): SQL =>
  kind === "enrollment"
    ? sql`thing.id in (select id::text from ${enrolments} where cohort_id = ${cohortId})`
    : sql`(thing.candidate_id, thing.programme_id) in (select candidate_id, programme_id from ${enrolments}
        where cohort_id = ${cohortId} and status <> 'released')`;

const NAMED = sql`join ${candidates} on ${candidates.id} = candidate_id and erased_at is null`;

export type Thing = Omit<Chargeable, "otherGrants" | "name">;

export async function readThings(scope: Scope, grant: Grant, kind: ChargeKind, which: SQL): Promise<Thing[]> {
  const { rows } = await scope.db.execute<Thing>(sql`
    select thing.id, candidate_id as "candidateId", what, day::text as "on", cents, ${chargedTo(grant)} as charged
    from ${await thingsFor(scope, grant, kind)} ${NAMED} where ${which}`);
  return rows;
}

/** The grants and the people must be locked. Returns how many were not charged to it before. */
export async function addCharges(
  scope: TransactionScope,
  grant: Grant,
  kind: ChargeKind,
  ids: string[],
): Promise<number> {
  const { rowCount } = await scope.db.execute(sql`
    insert into ${grantCharges} (grant_id, candidate_id, programme_id, entry_id, help_id, charged_at)
    select ${grant.id}, candidate_id, programme_id, entry_id, help_id, ${scope.now}
    from ${await thingsFor(scope, grant, kind)} where ${isAnyOf(sql`thing.id`, ids)} on conflict do nothing`);
  return rowCount ?? 0;
}

/** What is charged to several grants is shared equally among them. */
export async function spentUnder(
  scope: Scope,
  grant: Grant,
  kind: ChargeKind,
  when: (day: SQL) => SQL,
): Promise<number> {
  const { rows } = await scope.db.execute<{ cents: number }>(sql`
    select coalesce(round(sum(cents::numeric / (select count(*) from ${grantCharges} charge where ${OF_THING}))), 0)::float8 as cents
    from ${await thingsFor(scope, grant, kind)} where ${chargedTo(grant)} and ${when(sql`day`)}`);
  return rows[0]?.cents ?? 0;
}

/** Selects `candidate_id` and `programme_id` of those for whom something that stands is charged to the grant. */
export async function fundedBy(scope: Scope, grant: Grant): Promise<SQL> {
  const paid = async (kind: ChargeKind): Promise<SQL> =>
    sql`select candidate_id, programme_id from ${await thingsFor(scope, grant, kind)} where ${chargedTo(grant)}`;
  return sql`select candidate_id, programme_id from ${grantCharges}
    where grant_id = ${grant.id} and entry_id is null and help_id is null
    union all ${await paid("scholarship")} union all ${await paid("help")}`;
}

function openGrant(scope: ActorScope, { grantId, kind }: { grantId: string; kind: ChargeKind }): Promise<Grant> {
  demand(scope, CHARGING_NEEDS[kind], "Your account may not see these.", "kind");
  return findGrant(scope, grantId);
}

export const listChargeables = procedure({
  access: ["funders.manage"],
  route: "GET /grants/{grantId}/charges",
  summary: "List the enrollments, scholarships or help within a grant's dates, and whether each is charged to it",
})
  .input(chargeQuery)
  .output(listOf(chargeable))
  .handler(async ({ input, context }) => {
    const { kind, cohortId, charged, q, page, pageSize } = input;
    const grant = await openGrant(context, input);
    const matching = and(
      sql`true`,
      cohortId ? inCohort(kind, cohortId) : undefined,
      charged === undefined ? undefined : sql`${chargedTo(grant)} = ${charged}`,
      matchesFolded(candidates.searchText, q),
    );
    const source = sql`${await thingsFor(context, grant, kind)} ${NAMED} where ${matching}`;
    const { rows: items } = await context.db.execute<Chargeable>(sql`
      select id, candidate_id as "candidateId", name, what, day::text as "on", cents, ${chargedTo(grant)} as charged,
        array(select other.name from ${grantCharges} charge join ${fundingGrants} other on other.id = grant_id
          where grant_id <> ${grant.id} and ${OF_THING} order by 1) as "otherGrants"
      from (select thing.*, ${candidateName} as name, sort_name from ${source}
        order by day desc, sort_name, thing.id limit ${pageSize} offset ${(page - 1) * pageSize}) thing
      order by day desc, sort_name, id`);
    const { rows } = await context.db.execute<{ total: number }>(sql`select count(*)::int as total from ${source}`);
    return { items, total: rows[0]?.total ?? 0 };
  });

async function lockChosen(
  scope: ActorTransaction,
  input: z.output<typeof chargeInput>,
): Promise<{ grant: Grant; ids: string[]; things: Thing[] }> {
  const { kind, ids, cohortId } = input;
  if (ids.length > 0 === Boolean(cohortId)) throw invalid("cohortId", "Please choose either some rows or a cohort.");
  await lockGrants(scope);
  const grant = await openGrant(scope, input);
  const read = () => readThings(scope, grant, kind, cohortId ? inCohort(kind, cohortId) : isAnyOf(sql`thing.id`, ids));
  await holdPeople(scope, candidateIdsOf(await read()));
  const things = await read();
  if (things.length < new Set(ids).size)
    throw conflict("Some of these have changed, or lie outside the grant's dates. Please load the page again.");
  if (things.length === 0) throw conflict("This cohort has none within the grant's dates.", "cohortId");
  return { grant, things, ids: things.map(({ id }) => id) };
}

export const chargeToGrant = procedure({
  access: ["funders.manage"],
  route: "POST /grants/{grantId}/charges",
  summary: "Charge enrollments, scholarships or help to a grant. A repeat changes nothing",
  audit: "grant.charged",
})
  .input(chargeInput)
  .output(howMany)
  .handler(async ({ input, context }) => {
    const { grant, ids } = await lockChosen(context, input);
    context.about({ targetId: grant.id });
    return { count: await addCharges(context, grant, input.kind, ids) };
  });

export const takeOffGrant = procedure({
  access: ["funders.manage"],
  route: "POST /grants/{grantId}/charges/removal",
  summary: "Take enrollments, scholarships or help off a grant",
  audit: "grant.charges_removed",
})
  .input(chargeInput)
  .output(howMany)
  .handler(async ({ input, context }) => {
    const { grant, ids, things } = await lockChosen(context, input);
    context.about({ targetId: grant.id });
    for (const { candidateId, charged } of things) if (charged) await refuseIfHeld(context, { candidateId });
    const { rowCount } = await context.db.execute(sql`
      delete from ${grantCharges} charge using ${await thingsFor(context, grant, input.kind)}
      where grant_id = ${grant.id} and ${OF_THING} and ${isAnyOf(sql`thing.id`, ids)}`);
    return { count: rowCount ?? 0 };
  });
