import { and, eq, getTableColumns, isNull, type SQL, sql } from "drizzle-orm";
import { organizations } from "~/features/accounts/server/tables";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import type { Process } from "~/features/interviews/process";
import { offerRefusal } from "~/features/interviews/process";
import { processBetween } from "~/features/interviews/server/processes";
import type { OfferState } from "~/features/placements/labels";
import type { Offer } from "~/features/placements/schemas";
import { requirements } from "~/features/talent/server/tables";
import { fullName } from "~/platform/names";
import { may } from "~/platform/permissions";
import type { Actor, ActorTransaction, Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { found } from "~/platform/server/errors";
import type { Answered, Asked } from "~/platform/server/events";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { addDays, dateIn } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";
import { standingHire, visibleDealings } from "./access";
import { offers, placements } from "./tables";

export type OfferDetails = typeof offers.$inferSelect & {
  state: OfferState;
  company: string;
  requirement: Offer["requirement"];
  candidate: { first: string; last: string };
  placement: typeof placements.$inferSelect | null;
  /** By any company. */
  hired: boolean;
  /** The company has made this person no offer since. */
  latest: boolean;
};

/** For a query on offers joined to their placements. */
export function offerState(today: string): SQL<OfferState> {
  return sql`coalesce(${offers.ending}, ${placements.ending}, case when ${offers.acceptedAt} is not null then 'accepted'
    when ${offers.expiresOn} < ${today} then 'expired' else 'open' end)`;
}

export function selectOffers(db: Database, today: string, which: SQL | undefined) {
  return db
    .select({
      ...getTableColumns(offers),
      state: offerState(today),
      company: organizations.name,
      requirement: { id: requirements.id, position: requirements.position, location: requirements.location },
      candidate: { first: candidates.first, last: candidates.last },
      placement: placements,
      hired: sql<boolean>`${standingHire(offers.candidateId)}`,
      latest: sql<boolean>`not exists (select from ${offers} o where o.candidate_id = ${offers.candidateId}
        and o.organization_id = ${offers.organizationId} and o.made_at > ${offers.madeAt})`,
    })
    .from(offers)
    .innerJoin(organizations, eq(organizations.id, offers.organizationId))
    .innerJoin(candidates, and(eq(candidates.id, offers.candidateId), isNull(candidates.erasedAt)))
    .leftJoin(requirements, eq(requirements.id, offers.requirementId))
    .leftJoin(placements, eq(placements.offerId, offers.id))
    .where(which)
    .$dynamic();
}

export function openOffersTo({ db }: Scope, candidateId: string, today: string): Promise<OfferDetails[]> {
  return selectOffers(db, today, and(eq(offers.candidateId, candidateId), eq(offerState(today), "open")));
}

function offerPermissions(details: OfferDetails, process: Process, actor: Actor, today: string): Offer["can"] {
  const { role } = actor;
  const { state, startsOn, placement, hired, latest } = details;
  const forSchool = may(actor, "hiring.manage");
  const [answers, employs] = [role === "student" || forSchool, role === "employer" || role === "hr" || forSchool];
  // Once the first day has passed, it is the job that ends and not the offer.
  const undoable = state === "open" || (state === "accepted" && today <= startsOn);
  return {
    accept: answers && state === "open" && !hired,
    decline: answers && undoable,
    withdraw: employs && undoable,
    end: employs && state === "accepted",
    reinstate: forSchool && Boolean(placement?.ending) && !hired,
    offerAgain: employs && !forSchool && latest && !offerRefusal(process),
  };
}

export function presentOffer(
  details: OfferDetails,
  process: Process,
  actor: Actor,
  now: Date,
  timeZone: string,
): Offer {
  const { candidateId, candidate, placement, endedAt, endReason } = details;
  return {
    ...details,
    candidate: { id: candidateId, name: fullName(candidate) },
    endedOn: placement?.endedOn ?? (endedAt && dateIn(endedAt, timeZone)),
    endReason: placement?.endReason ?? endReason,
    can: offerPermissions(details, process, actor, dateIn(now, timeZone)),
  };
}

export interface LockedOffer {
  offer: OfferDetails;
  candidate: LockedCandidate;
  today: string;
  can: Offer["can"];
}

/** The offer as it stands once its candidate is locked, so that all of one person's offers take turns. */
export async function lockOffer(scope: ActorTransaction, id: string): Promise<LockedOffer> {
  const today = await schoolToday(scope);
  const read = async (): Promise<OfferDetails> =>
    found(await selectOffers(scope.db, today, and(eq(offers.id, id), visibleDealings(scope.actor, offers))));
  const candidate = await lockCandidate(scope, eq(candidates.id, (await read()).candidateId));
  const offer = await read();
  return {
    offer,
    candidate,
    today,
    can: offerPermissions(offer, await processBetween(scope, offer), scope.actor, today),
  };
}

export async function offersTo(scope: Scope, { candidateIds }: Asked<"offersTo">): Promise<Answered<"offersTo">> {
  const { db, now } = scope;
  const { timeZone } = await readSettings(db);
  const rows = await db
    .select({ ...getTableColumns(offers), state: offerState(dateIn(now, timeZone)) })
    .from(offers)
    .leftJoin(placements, eq(placements.offerId, offers.id))
    .where(isAnyOf(offers.candidateId, candidateIds));
  return rows.map((offer) => {
    const { state, expiresOn, endedAt, lapsedAt } = offer;
    if (state === "open" || state === "accepted") return { ...offer, state, overAt: null };
    const ranOut = state === "expired" && expiresOn && instantAt(addDays(expiresOn, 1), "00:00", timeZone);
    return {
      ...offer,
      state: "over",
      overAt: new Date(Math.max(+(ranOut || (endedAt ?? lapsedAt ?? now)), +offer.madeAt)),
    };
  });
}

export async function hiresFor({ db }: Scope, { requirementIds }: Asked<"hiresFor">): Promise<Answered<"hiresFor">> {
  const hires = await db
    .select({ requirementId: offers.requirementId })
    .from(offers)
    .innerJoin(placements, eq(placements.offerId, offers.id))
    .where(and(isAnyOf(offers.requirementId, requirementIds), isNull(placements.ending)));
  return hires.map(({ requirementId }) => requirementId);
}
