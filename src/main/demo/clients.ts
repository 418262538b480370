import { createRouterClient, type RouterClient } from "@orpc/server";
import { inArray, isNotNull } from "drizzle-orm";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { actorOf, readStaff } from "~/features/accounts/server/staff";
import { users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { managerActor } from "~/features/interviews/server/team";
import { apiRouter } from "~/main/api-router";
import { DAY_MS } from "~/platform/durations";
import type { Actor, TransactionScope } from "~/platform/server/context";

export type Client = RouterClient<typeof apiRouter>;

/** The API as a member of staff, a student, a hiring manager or a visitor has it, so many days from now. */
export async function demoClients(
  scope: TransactionScope,
): Promise<(email: string | undefined, day: number) => Client> {
  const staff = (await readStaff(scope)).map((one): [string, Actor] => [one.email, actorOf(one)]);
  const students = (await scope.db.select().from(candidates).where(isNotNull(candidates.userId))).map(
    ({ id, email, userId }): [string | null, Actor] => [
      email,
      {
        id: userId ?? "",
        role: "student",
        candidateId: id,
        permissions: [],
        sessionId: "",
        organizationId: null,
        organizationApproved: true,
        owesTwoStep: false,
      },
    ],
  );
  const managers: [string, Actor][] = [];
  for (const { id, email } of await scope.db
    .select()
    .from(users)
    .where(inArray(users.email, [DEMO_ACCOUNTS.employer, DEMO_ACCOUNTS.rival])))
    managers.push([email, await managerActor(scope, id)]);
  const actors = new Map([...staff, ...students, ...managers]);
  return (email, day) => {
    const request = {
      requestHeaders: new Headers(),
      responseHeaders: new Headers(),
      timedOut: false,
      clientAddress: "demo",
      noteActivity: async () => {},
    };
    return createRouterClient(apiRouter, {
      context: {
        ...scope,
        ...request,
        now: new Date(+scope.now + day * DAY_MS),
        actor: actors.get(email ?? "") ?? null,
      },
    });
  };
}
