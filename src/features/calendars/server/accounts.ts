import { symmetricDecrypt, symmetricEncrypt } from "better-auth/crypto";
import type { Services } from "~/platform/server/context";
import { keyedHash } from "~/platform/server/tokens";
import { type CaldavAccount, openCaldav } from "./caldav";
import { type NylasAccount, openNylas } from "./nylas";
import type { RemoteCalendar } from "./remote";
import type { calendarConnections } from "./tables";

export type Account = CaldavAccount | NylasAccount;

export type Connection = typeof calendarConnections.$inferSelect;

export async function sealAccount(
  { secret }: Services,
  account: Account,
): Promise<Pick<Connection, "sealedAccount" | "calendarHash">> {
  const calendar = account.provider === "caldav" ? account.calendarUrl : account.grantId;
  return {
    sealedAccount: await symmetricEncrypt({ key: secret, data: JSON.stringify(account) }),
    calendarHash: keyedHash(secret, `calendar ${calendar}`),
  };
}

export async function accountOf({ secret }: Pick<Services, "secret">, { sealedAccount }: Connection): Promise<Account> {
  return JSON.parse(await symmetricDecrypt({ key: secret, data: sealedAccount }));
}

export async function openCalendar(
  services: Pick<Services, "secret" | "config">,
  connection: Connection,
): Promise<RemoteCalendar> {
  const account = await accountOf(services, connection);
  const { calendars } = services.config;
  return account.provider === "caldav" ? openCaldav(account, calendars) : openNylas(account, calendars);
}
