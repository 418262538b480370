import type { Services } from "~/platform/server/context";
import { seal, unseal } from "~/platform/server/sealing";
import { keyedHash } from "~/platform/server/tokens";
import { type CaldavAccount, openCaldav } from "./caldav";
import { type NylasAccount, openNylas } from "./nylas";
import type { RemoteCalendar } from "./remote";
import type { calendarConnections } from "./tables";

export type Account = CaldavAccount | NylasAccount;

export type Connection = typeof calendarConnections.$inferSelect;

/** @english */
export function sealAccount(
  { secret }: Services,
  account: Account,
): Pick<Connection, "sealedAccount" | "calendarHash"> {
  const calendar = account.provider === "caldav" ? account.calendarUrl : account.grantId;
  return {
    sealedAccount: seal(secret, JSON.stringify(account)),
    calendarHash: keyedHash(secret, `calendar ${calendar}`),
  };
}

export function accountOf({ secret }: Pick<Services, "secret">, { sealedAccount }: Connection): Account {
  return JSON.parse(unseal(secret, sealedAccount));
}

export async function openCalendar(
  services: Pick<Services, "secret" | "config">,
  connection: Connection,
): Promise<RemoteCalendar> {
  const account = accountOf(services, connection);
  const { calendars } = services.config;
  return account.provider === "caldav" ? openCaldav(account, calendars) : openNylas(account, calendars);
}
