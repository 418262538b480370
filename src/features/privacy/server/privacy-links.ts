import { and, eq, lt } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { hasTwoStep } from "~/features/accounts/server/users";
import { privacyLinkInput } from "~/features/privacy/schemas";
import { DAY_MS } from "~/platform/durations";
import { DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { UNKNOWN_LINK } from "~/platform/problem";
import { inTransaction, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { notFound, refusal } from "~/platform/server/errors";
import { personalTables } from "~/platform/server/feature";
import { issueLink, type LinkKind, readLinkTarget } from "~/platform/server/links";
import type { Person } from "~/platform/server/person-rows";
import { procedure } from "~/platform/server/procedure";
import { countUse } from "~/platform/server/rate-limit";
import { rowsUnder } from "~/platform/server/table-rules";
import { mailPrivacyLink, mailSignInInstead } from "./mail";
import { auditSubject, findPerson, hasRecord } from "./person";
import { privacyVisits } from "./tables";

const PRIVACY_LINK: LinkKind = { path: "/your-data", validMs: DAY_MS };

async function isKnown(scope: Scope, person: Person): Promise<boolean> {
  const counts = [];
  for (const rule of personalTables(scope)) {
    if (rule.followAddress) counts.push(await scope.db.$count(rule.table, rowsUnder(rule, person, scope)));
  }
  return hasRecord(person) || counts.some(Boolean);
}

async function usesTwoStep({ db }: Scope, { userId }: Person): Promise<boolean> {
  return userId ? (await db.$count(users, and(eq(users.id, userId), hasTwoStep))) > 0 : false;
}

export const requestPrivacyLink = procedure({
  access: "anyone",
  route: "POST /privacy-links",
  summary: "Mail a link to what is held under an address; the answer is the same for every address",
  limit: { name: "privacy-links", max: 60, minutes: 60 },
})
  .input(privacyLinkInput)
  .output(done)
  .handler(({ input: { email, fax }, context }) =>
    inTransaction(context, async (scope) => {
      if (fax || (await countUse(scope, { name: "privacy-mails", max: 5, minutes: 60 }, email))) return DONE;
      const person = await findPerson(scope, email);
      if (!(await isKnown(scope, person))) return DONE;
      if (await usesTwoStep(scope, person)) return mailSignInInstead(scope, person).then(() => DONE);
      const visit = onlyRow(await scope.db.insert(privacyVisits).values({ email, createdAt: scope.now }).returning());
      const url = await issueLink(scope, PRIVACY_LINK, {
        ...auditSubject(person),
        userId: person.userId,
        targetId: visit.id,
      });
      await mailPrivacyLink(scope, person, url);
      return DONE;
    }),
  );

/** The address that the link was mailed to. The link can be used until it expires. */
export async function addressOfLink(scope: Scope, token: string): Promise<string> {
  const id = await readLinkTarget(scope, PRIVACY_LINK, token);
  const [visit] = await scope.db.select().from(privacyVisits).where(eq(privacyVisits.id, id));
  if (!visit) throw notFound(UNKNOWN_LINK);
  if (await usesTwoStep(scope, await findPerson(scope, visit.email)))
    throw refusal(
      404,
      "NOT_FOUND",
      t`This link is not valid, because the account now has two-step sign-in. Please log in.`,
      "token",
    );
  return visit.email;
}

export async function sweepPrivacyVisits({ db, now }: Scope): Promise<void> {
  await db.delete(privacyVisits).where(lt(privacyVisits.createdAt, new Date(+now - PRIVACY_LINK.validMs)));
}
