import { and, eq, gt, ne } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { organizations } from "~/features/accounts/server/tables";
import type { ConsentReason, ConsentWay } from "~/features/candidates/consent-rules";
import { consentRefusal } from "~/features/candidates/consent-rules";
import type { Audience } from "~/features/candidates/labels";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { holdPeople, lockCandidate } from "~/features/candidates/server/locks";
import { candidates, consents } from "~/features/candidates/server/tables";
import { candidateIdsOf } from "~/platform/grouping";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRows } from "~/platform/server/database/bulk";
import { onlyRow } from "~/platform/server/database/connection";
import { updateRow } from "~/platform/server/database/rows";
import { conflict } from "~/platform/server/errors";
import { queueMail } from "~/platform/server/mail/outbox";
import { noteChange } from "./changes";
import type { StoredLife } from "./lives";
import { consentIn, readLife, readLives } from "./lives";

export interface ConsentChange {
  candidateId: string;
  audience: Audience;
  granted: boolean;
  via: ConsentWay;
  at?: Date | undefined;
}

/** The admin's form has these. */
export const CONSENT_FIELDS = { employers: "showToEmployers", university: "showToUniversity" } as const;

export async function appendConsents(
  scope: TransactionScope,
  rows: (ConsentChange & { reason?: ConsentReason })[],
): Promise<void> {
  await insertRows(
    scope.db,
    consents,
    rows.map(({ candidateId, audience, granted, via, reason = null, at = scope.now }) => ({
      candidateId,
      audience,
      granted,
      via,
      reason,
      at,
    })),
  );
  await noteChange(scope, "consents", candidateIdsOf(rows));
}

function isNews(life: StoredLife, { audience, granted, via }: ConsentChange): boolean {
  const standing = consentIn(life, audience);
  // Their own no is worth a row even where the answer was no already: it is what keeps the school from saying yes.
  return standing.granted !== granted || (via !== "admin" && !granted && standing.reserved !== "said_no");
}

/** It refuses the school's yes where only the person can give one. Every answer in an application is kept. */
export async function setConsents(scope: TransactionScope, changes: ConsentChange[]): Promise<void> {
  await holdPeople(scope, candidateIdsOf(changes));
  const checked = changes.filter(({ via }) => via !== "application");
  const lives = new Map((await readLives(scope, candidateIdsOf(checked))).map((life) => [life.id, life]));
  const news = changes.filter((change) => {
    const { candidateId, audience, granted, via } = change;
    const life = lives.get(candidateId);
    if (!life || via === "application") return via === "application";
    const refused = granted && via === "admin" && consentRefusal(consentIn(life, audience), audience);
    if (refused) throw conflict(refused, CONSENT_FIELDS[audience]);
    return isNews(life, change);
  });
  await appendConsents(scope, news);
}

/** The audiences on which they have had their own say since then. An older answer of theirs does not overrule that. */
export async function answeredSince({ db }: Scope, candidateId: string, since: Date): Promise<Audience[]> {
  const later = and(eq(consents.candidateId, candidateId), ne(consents.via, "admin"), gt(consents.at, since));
  return (await db.select().from(consents).where(later)).map(({ audience }) => audience);
}

export async function askAgain(
  scope: Scope,
  { id, first, email, userId }: Pick<LockedCandidate, "id" | "first" | "email" | "userId">,
  universityId: string,
): Promise<void> {
  const { name } = onlyRow(await scope.db.select().from(organizations).where(eq(organizations.id, universityId)));
  const { publicUrl } = scope.services.config;
  await queueMail(scope, { topic: "people.read", to: email, candidateId: id }, ({ schoolName }) => ({
    subject: t`May ${name} follow your progress?`,
    blocks: [
      t`Hello ${first},`,
      t`${schoolName} now has ${name} on record as your university. Your earlier consent ended with the change, so ${name} sees nothing of you unless you agree again.`,
      {
        label: t`Choose who may see you`,
        url: userId ? signInLink(publicUrl, "/student_privacy") : `${publicUrl}/your-data`,
      },
    ],
  }));
}

export const UNIVERSITY_CHANGED = {
  audience: "university",
  granted: false,
  via: "admin",
  reason: "university_changed",
} as const;

/** Consent is for one university: the one that they are linked to, or else the first that they come to be. */
export async function setUniversity(scope: TransactionScope, id: string, universityId: string | null): Promise<void> {
  const before = await lockCandidate(scope, eq(candidates.id, id));
  if (before.universityId === universityId) return;
  await updateRow(scope.db, candidates, id, { universityId });
  const { granted, reserved } = consentIn(await readLife(scope, id), "university");
  const lapses = granted && before.universityId !== null;
  if (lapses) await appendConsents(scope, [{ candidateId: id, ...UNIVERSITY_CHANGED }]);
  if (universityId && before.emailConfirmedAt && (lapses || reserved === "asked_again"))
    await askAgain(scope, before, universityId);
}
