import { type SQL, sql } from "drizzle-orm";
import type { PurchaseLink } from "~/features/payments/schemas";
import type { Scope } from "~/platform/server/context";
import { cardPayments, orders, purchaseLinks } from "./tables";

export function linkState(today: string): SQL<PurchaseLink["state"]> {
  const { id, revokedAt, expiresOn } = purchaseLinks;
  return sql`case
    when exists (select from ${orders} o where o.link_id = ${id}) then 'paid'
    when ${revokedAt} is not null then 'revoked'
    when exists (select from ${cardPayments} p where p.link_id = ${id} and p.state = 'review') then 'review'
    when exists (select from ${cardPayments} p where p.link_id = ${id} and p.state = 'processing') then 'confirming'
    when ${expiresOn} < ${today} then 'expired' else 'open' end`;
}

export function purchaseUrl({ services }: Scope, id: string): string {
  return `${services.config.publicUrl}/purchase/${id}`;
}
