import { eq, lt } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { passwordByLinkInput, registrationInput } from "~/features/accounts/schemas";
import { addressee, signedIn } from "~/features/accounts/views";
import { DAY_MS, MINUTE_MS } from "~/platform/durations";
import { byToken, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import { uses } from "~/platform/parts";
import { writeAudit } from "~/platform/server/audit";
import { inTransaction, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict, invalid, refusal } from "~/platform/server/errors";
import { issueLink, type LinkKind, readLinkTarget, spendLink } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { readSettings } from "~/platform/server/settings";
import { submissionFingerprint } from "~/platform/server/spam";
import { mailActivationLink, mailAlreadyRegistered } from "./mail";
import { organizationKindOf } from "./organizations";
import { mayMail } from "./password-changes";
import { setPassword } from "./passwords";
import { startSession } from "./sessions";
import { mailStaff } from "./staff";
import { organizations, registrations, users } from "./tables";
import { ADDRESS_TAKEN, createUser } from "./users";

// Anyone can type anyone's address, so nothing but this row exists until the mailed link is used.

const ACTIVATION_DAYS = 3;

const ACTIVATION_LINK: LinkKind = { path: "/activate", validMs: ACTIVATION_DAYS * DAY_MS };

export const register = procedure({
  access: "anyone",
  route: "POST /registrations",
  summary: "Register a company or university; the answer is the same for an address that has an account",
  limit: { name: "registrations", max: 60, minutes: 60 },
})
  .input(registrationInput)
  .output(done)
  .handler(({ input: { fax, ...details }, context }) =>
    inTransaction(context, async (scope) => {
      if (details.role === "university" && !uses(await readSettings(scope.db), "universities"))
        throw invalid("role", t`This school has no accounts for universities.`);
      if (fax || !(await mayMail(scope, details.email))) return DONE;
      const [user] = await scope.db.select().from(users).where(eq(users.email, details.email));
      if (user) return mailAlreadyRegistered(scope, user).then(() => DONE);
      // A second click makes no second mail, but somebody whose mail went missing can soon ask again.
      const moment = String(Math.floor(scope.now.getTime() / (5 * MINUTE_MS)));
      const row = {
        ...details,
        fingerprint: submissionFingerprint(scope, JSON.stringify(details), moment),
        createdAt: scope.now,
      };
      for (const { id } of await scope.db.insert(registrations).values(row).onConflictDoNothing().returning()) {
        const url = await issueLink(scope, ACTIVATION_LINK, { targetId: id });
        await mailActivationLink(scope, details, url, ACTIVATION_DAYS);
      }
      return DONE;
    }),
  );

async function linkedRegistration(scope: Scope, token: string): Promise<typeof registrations.$inferSelect> {
  const id = await readLinkTarget(scope, ACTIVATION_LINK, token);
  const [registration] = await scope.db.select().from(registrations).where(eq(registrations.id, id));
  if (!registration) throw refusal(410, "LINK_USED", t`This account has already been activated.`);
  return registration;
}

export const getRegistration = procedure({
  access: "anyone",
  route: "GET /registrations/{token}",
  summary: "See whom an activation link is for, without spending it",
})
  .input(byToken)
  .output(addressee)
  .handler(({ input, context }) => linkedRegistration(context, input.token));

export const activateRegistration = procedure({
  access: "anyone",
  route: "POST /registrations/{token}",
  summary: "Set a password and sign in; the new organization then waits for approval",
  limit: classroomLimit("password-links"),
})
  .input(passwordByLinkInput)
  .output(signedIn)
  .handler(async ({ input: { token, password }, context }) => {
    const email = await inTransaction(context, async (scope) => {
      const { db, services } = scope;
      const {
        first,
        last,
        email,
        role,
        title,
        linkedin,
        organizationName: name,
      } = await linkedRegistration(scope, token);
      await spendLink(scope, ACTIVATION_LINK, token);
      const founded = { name, kind: organizationKindOf(role), createdAt: scope.now };
      const organizationId = onlyRow(await db.insert(organizations).values(founded).returning()).id;
      const id = await createUser(scope, {
        first,
        last,
        email,
        role,
        title,
        linkedin,
        organizationId,
        emailVerified: true,
      });
      if (!id) throw conflict(ADDRESS_TAKEN);
      await setPassword(scope, { id, email }, password);
      await db.delete(registrations).where(eq(registrations.email, email));
      await writeAudit(scope, "registration.activated", { actorId: id });
      await mailStaff(scope, "partners.logins", { userId: id }, () => ({
        subject: `${name} is waiting for your approval`,
        blocks: [
          `${fullName({ first, last })} (${email}) has registered ${name}. They see no candidate until you approve it.`,
          { label: "Review the registration", url: signInLink(services.config.publicUrl, "/view_partners") },
        ],
      }));
      return email;
    });
    return { user: await startSession(context, { email, password }) };
  });

export async function sweepRegistrations({ db, now }: Scope): Promise<void> {
  await db.delete(registrations).where(lt(registrations.createdAt, new Date(now.getTime() - ACTIVATION_LINK.validMs)));
}
