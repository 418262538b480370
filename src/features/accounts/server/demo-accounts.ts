import { inArray } from "drizzle-orm";
import * as z from "zod";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import type { Scope } from "~/platform/server/context";
import { notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { users } from "./tables";

/** A demo that an earlier release loaded has fewer, and visitors can erase them. */
export async function demoAccounts({ db }: Scope): Promise<[name: string, address: string][]> {
  const addresses = Object.values(DEMO_ACCOUNTS);
  const found = await db.select({ email: users.email }).from(users).where(inArray(users.email, addresses));
  return Object.entries(DEMO_ACCOUNTS).filter(([, address]) => found.some(({ email }) => email === address));
}

export const listDemoAccounts = procedure({
  access: "anyone",
  route: "GET /demo-accounts",
  summary: "Which of the demo's accounts exist; 404 in a real school",
})
  .output(z.object({ names: z.array(z.string()) }))
  .handler(async ({ context }) => {
    if (!context.services.demo) throw notFound();
    return { names: (await demoAccounts(context)).map(([name]) => name) };
  });
