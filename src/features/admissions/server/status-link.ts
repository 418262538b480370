import { eq } from "drizzle-orm";
import { STATUS_PAGE } from "~/features/admissions/labels";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { programmeById } from "~/features/school/server/programmes";
import { DAY_MS } from "~/platform/durations";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { notFound } from "~/platform/server/errors";
import type { LinkKind } from "~/platform/server/links";
import { issueLink, readLink } from "~/platform/server/links";
import { queueMail } from "~/platform/server/mail/outbox";
import { written } from "~/platform/words";
import type { Case, CaseKey } from "./case-key";
import { findCase } from "./case-key";

/** Its target is the programme, so that it follows the person through a second application or a merge. */
const STATUS_LINK: LinkKind = { path: STATUS_PAGE, validMs: 365 * DAY_MS };

export function issueStatusLink(scope: Scope, { candidateId, programmeId }: CaseKey): Promise<string> {
  return issueLink(scope, STATUS_LINK, { candidateId, targetId: programmeId });
}

export async function caseOfLink(scope: Scope, token: string): Promise<Case> {
  const { candidateId, targetId: programmeId } = await readLink(scope, STATUS_LINK, token);
  const standing = candidateId && programmeId && (await findCase(scope, { candidateId, programmeId }));
  if (!standing) throw notFound();
  return standing;
}

export interface LockedCase {
  candidate: LockedCandidate;
  standing: Case;
}

/** The case is read again once its person is locked. */
export async function lockCase(scope: TransactionScope, read: () => Promise<Case>): Promise<LockedCase> {
  const candidate = await lockCandidate(scope, eq(candidates.id, (await read()).candidateId));
  return { candidate, standing: await read() };
}

export async function statusErrand(): Promise<string> {
  return t`See where your application stands`;
}

interface News {
  subject: string;
  says: string[];
  /** On the link to their page. */
  button: string;
  ics?: string | undefined;
}

export async function tellApplicant(
  scope: Scope,
  key: CaseKey,
  write: (about: { school: string; program: string; timeZone: string }) => News | Promise<News>,
): Promise<void> {
  const { candidateId } = key;
  const [person] = await scope.db.select().from(candidates).where(eq(candidates.id, candidateId));
  if (!person?.email) return;
  const { name } = await programmeById(scope, key.programmeId);
  await queueMail(
    scope,
    { topic: "admissions.read", to: person.email, candidateId },
    async ({ schoolName, timeZone }) => {
      const { says, button, ...news } = await write({ school: schoolName, program: written(name), timeZone });
      const { first } = person;
      return {
        ...news,
        blocks: [
          t`Hello ${first},`,
          ...says.filter(Boolean),
          { label: button, url: await issueStatusLink(scope, key) },
        ],
      };
    },
  );
}
