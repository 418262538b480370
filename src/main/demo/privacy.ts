import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { users } from "~/features/accounts/server/tables";
import { waitlist } from "~/features/admissions/server/tables";
import { ANSWER_DAYS } from "~/features/privacy/labels";
import { erasureRequests, legalHolds } from "~/features/privacy/server/tables";
import { candidateIdsOf } from "~/platform/grouping";
import { auditLog } from "~/platform/server/tables";
import type { Draft } from "./draft";

const LOOKS = [
  ["university", "progress.viewed", 9],
  ["rival", "candidate.viewed", 6],
  ["employer", "candidate.viewed", 4],
  ["employer", "resume.read", 3],
  ["university", "progress.viewed", 2],
] as const;

/** Partners who looked at the demo student, requests for erasure and one legal hold. */
export function addPrivacy(draft: Draft): void {
  const people = draft.records;
  const accountOf = (who: keyof typeof DEMO_ACCOUNTS) =>
    draft.rowsOf(users).find(({ email }) => email === DEMO_ACCOUNTS[who]);
  const student = people.find(({ email }) => email === DEMO_ACCOUNTS.student);
  for (const [who, action, daysAgo] of LOOKS) {
    const { id: actorId, organizationId } = accountOf(who) ?? {};
    draft.add(auditLog, { action, actorId, organizationId, candidateId: student?.id, at: draft.moment(-daysAgo) });
  }

  const asked = (daysAgo: number) => ({
    requestedAt: draft.moment(-daysAgo),
    dueOn: draft.date(ANSWER_DAYS - daysAgo),
  });
  const rejected = candidateIdsOf(draft.lives.steps.filter(({ stage }) => stage === "rejected"));
  const [disputing, leaving] = people.filter(({ id }) => rejected.includes(id)).reverse();
  draft.add(erasureRequests, { email: draft.rowsOf(waitlist).at(-1)?.email, ...asked(9) });
  draft.add(erasureRequests, { state: "erased", closedAt: draft.moment(-38), ...asked(41) });
  if (!disputing?.id || !leaving) return;
  draft.add(erasureRequests, { email: leaving.email, note: "I have taken a job in another field.", ...asked(1) });
  const placedAt = draft.moment(-1);
  draft.add(legalHolds, { candidateId: disputing.id, reason: "Has appealed the admission decision.", placedAt });
  draft.add(auditLog, {
    action: "legal_hold.placed",
    actorId: accountOf("admin")?.id,
    candidateId: disputing.id,
    at: placedAt,
  });
}
