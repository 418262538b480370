import { and, eq, sql } from "drizzle-orm";
import { setupInput } from "~/features/accounts/schemas";
import { signedIn } from "~/features/accounts/views";
import { DAY_MS } from "~/platform/durations";
import { byToken, DONE, done } from "~/platform/fields";
import { writeAudit } from "~/platform/server/audit";
import { inTransaction, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { invalid, refusal } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { issueLink, type LinkKind, readLink, spendLink } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { saveSettings } from "~/platform/server/settings";
import { reactivate } from "./deactivation";
import { issueInvitation } from "./invitations";
import { setPassword } from "./passwords";
import { startSession } from "./sessions";
import { users } from "./tables";
import { removeTwoStep } from "./two-step";
import { ADDRESS_TAKEN, createUser, hasJoined } from "./users";

declare module "~/platform/server/events" {
  interface Events {
    /** The school that is being set up wants none of the example. */
    startingBlank: object;
  }
}

const SETUP_LINK: LinkKind = { path: "/setup", validMs: 7 * DAY_MS };

async function hasAdmin({ db }: Scope): Promise<boolean> {
  return (await db.$count(users, and(eq(users.role, "admin"), hasJoined))) > 0;
}

/** A link to print at start, for as long as the school has no admin. */
export async function issueSetupLink(scope: Scope): Promise<string | undefined> {
  return (await hasAdmin(scope)) ? undefined : issueLink(scope, SETUP_LINK, {});
}

/** For an operator at the command line: makes or unlocks the admin. Undefined if the address has another role. */
export async function issueAdminLink(scope: Scope, email: string): Promise<string | undefined> {
  await createUser(scope, { email, first: "School", last: "Admin", role: "admin", roleCodes: ["admin"] });
  const user = onlyRow(await scope.db.select().from(users).where(eq(users.email, email)));
  if (user.role !== "admin") return undefined;
  await reactivate(scope, user.id);
  await removeTwoStep(scope, user);
  return issueInvitation(scope, user.id);
}

/** @english */
async function refuseIfSetUp(scope: Scope): Promise<void> {
  if (await hasAdmin(scope)) throw refusal(410, "LINK_USED", "This school has already been set up.");
}

export const checkSetupLink = procedure({
  access: "anyone",
  route: "GET /setup/{token}",
  summary: "Check a set-up link",
})
  .input(byToken)
  .output(done)
  .handler(async ({ input, context }) => {
    await readLink(context, SETUP_LINK, input.token);
    await refuseIfSetUp(context);
    return DONE;
  });

export const completeSetup = procedure({
  access: "anyone",
  route: "POST /setup/{token}",
  summary: "Name the school, make its first admin and sign in",
  limit: classroomLimit("setup"),
})
  .input(setupInput)
  .output(signedIn)
  .handler(async ({ input, context }) => {
    const { first, last, email, password, schoolName, timeZone } = input;
    await inTransaction(context, async (scope) => {
      // Every start prints a link of its own, and only one of them may make an admin.
      await scope.db.execute(sql`select pg_advisory_xact_lock(hashtext('foothold setup'))`);
      await spendLink(scope, SETUP_LINK, input.token);
      await refuseIfSetUp(scope);
      const id = await createUser(scope, {
        first,
        last,
        email,
        role: "admin",
        roleCodes: ["admin"],
        emailVerified: true,
      });
      if (!id) throw invalid("email", ADDRESS_TAKEN);
      await setPassword(scope, { id, email }, password);
      await saveSettings(scope.db, { schoolName, timeZone });
      if (input.start === "blank") await publish(scope, "startingBlank", {});
      await writeAudit(scope, "school.set_up", { actorId: id });
    });
    return { user: await startSession(context, { email, password }) };
  });
