import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import type { PurchaseLink } from "~/features/payments/schemas";
import type { Scope } from "~/platform/server/context";
import { cardPayments, entries, orders, purchaseLinks } from "./tables";

// With their table's name, which Drizzle leaves out where a query has only one.
const [id, candidateId, programmeId] = ["id", "candidate_id", "programme_id"].map(
  (name) => sql`${purchaseLinks}.${sql.raw(name)}`,
);

const { revokedAt, expiresOn, forPlan, priceCents, scholarshipCents, creditCents } = purchaseLinks;

export const hasOrder: SQL = sql`exists (select from ${orders} o where o.link_id = ${id} and o.voided_at is null)`;

/** A plan's person has a record. */
const planEntries = sql`from ${entries} e where e.programme_id = ${programmeId}
  and (e.candidate_id = ${candidateId} or e.email = (select c.email from ${candidates} c where c.id = ${candidateId}))`;
const planBalance = sql`(select coalesce(sum(e.owed_cents), 0) ${planEntries})`;

export const linkAmount: SQL<number> = sql`(case when ${forPlan} then greatest(${planBalance}, 0)
  else ${priceCents} - ${scholarshipCents} - coalesce(${creditCents}, 0) end)::int`;

export function linkState(today: string): SQL<PurchaseLink["state"]> {
  return sql`case
    when not ${forPlan} and ${hasOrder} then case
      when (select sum(e.cash_cents) from ${entries} e join ${orders} o on o.id = e.order_id where o.link_id = ${id}) > 0 then 'paid' else 'refunded' end
    when ${revokedAt} is not null then 'revoked'
    when exists (select from ${cardPayments} p where p.link_id = ${id} and p.state = 'review') then 'review'
    when exists (select from ${cardPayments} p where p.link_id = ${id} and p.state = 'processing') then 'confirming'
    when ${forPlan} and (select sum(e.owed_cents) ${planEntries} and e.kind = 'closing') < 0 then 'expired'
    when ${forPlan} and ${planBalance} <= 0 then 'paid'
    when ${expiresOn} < ${today} then 'expired' else 'open' end`;
}

export function purchaseUrl({ services }: Scope, linkId: string): string {
  return `${services.config.publicUrl}/purchase/${linkId}`;
}
