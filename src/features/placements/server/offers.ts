import { isDeepStrictEqual } from "node:util";
import { and, asc, desc, eq, lte, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { organizations } from "~/features/accounts/server/tables";
import { recordStages } from "~/features/candidates/server/life/stages";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { offerRefusal } from "~/features/interviews/process";
import { processBetween, processesOf } from "~/features/interviews/server/processes";
import { EMPLOYMENT_TYPES, OFFER_STATES } from "~/features/placements/labels";
import { byCandidate, jobOfferInput, type Offer, offer, offerOptions, offerQuery } from "~/features/placements/schemas";
import { checkOwnRequirement } from "~/features/talent/server/requirements";
import { byId } from "~/platform/fields";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import { type ActorScope, longScope, organizationOf } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { updatedFilter } from "~/platform/server/database/row-changes";
import { conflict, invalid } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { BOTH_SIDES, COMPANY_ROLES, visibleDealings } from "./access";
import { findHandover } from "./handovers";
import { mailOffer } from "./mail";
import { offerState, openOffersTo, presentOffer, selectOffers } from "./offer-details";
import { checkedPay } from "./pay";
import { positionsOf } from "./pipeline";
import { offers } from "./tables";

async function findOffers(scope: ActorScope, query: z.output<typeof offerQuery>, among?: SQL): Promise<List<Offer>> {
  const { db, actor, now } = scope;
  const { timeZone } = await readSettings(db);
  const today = dateIn(now, timeZone);
  const matching = and(
    among,
    visibleDealings(actor, offers),
    updatedFilter(offers.id, query),
    query.state && eq(offerState(today), query.state),
    query.candidateId ? eq(offers.candidateId, query.candidateId) : undefined,
    matchesWords([candidates.first, candidates.last, organizations.name, offers.role], query.q),
  );
  const order = [sql`${offerState(today)} = 'open' desc`, desc(offers.madeAt), asc(offers.id)];
  const page = await fetchPage(db, () => selectOffers(db, today, matching), order, query);
  const processFor = await processesOf(scope, page.items);
  return {
    ...page,
    items: page.items.map((details) => presentOffer(details, processFor(details), actor, now, timeZone)),
  };
}

export const listOffers = procedure({
  access: ["hiring.read", ...BOTH_SIDES],
  route: "GET /offers",
  summary: "List the caller's job offers and hires, unanswered ones first",
})
  .input(offerQuery)
  .output(listOf(offer))
  .handler(({ input, context }) => findOffers(context, input));

/** @english */
export const exportOffers = procedure({
  access: ["hiring.read", ...BOTH_SIDES],
  route: "GET /offers/export",
  summary: "Export every one of the caller's offers that the filters match",
  audit: "offers.exported",
  ...CSV_ROUTE,
})
  .input(offerQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) =>
    csvExport<Offer>(
      "offers",
      {
        candidate: (row) => row.candidate.name,
        company: (row) => row.company,
        role: (row) => row.role,
        employmentType: (row) => EMPLOYMENT_TYPES[row.employmentType],
        yearlyPay: (row) => row.yearlyPayCents && row.yearlyPayCents / 100,
        start: (row) => row.startsOn,
        expiry: (row) => row.expiresOn,
        status: (row) => OFFER_STATES[row.state],
        made: (row) => row.madeAt,
        accepted: (row) => row.acceptedAt,
        ended: (row) => row.endedOn,
        reason: (row) => row.endReason,
        hourlyPay: (row) => row.hourlyPayCents && row.hourlyPayCents / 100,
        weeklyHours: (row) => row.weeklyHours,
      },
      (paging) => findOffers({ ...longScope(services, now), actor }, { ...input, ...paging }, lte(offers.madeAt, now)),
    ),
  );

export const getOfferOptions = procedure({
  access: COMPANY_ROLES,
  route: "GET /handovers/{candidateId}",
  summary: "What is needed to make an accepted candidate an offer",
})
  .input(byCandidate)
  .output(offerOptions)
  .handler(async ({ input, context }) => ({
    handover: await findHandover(context, input.candidateId),
    requirements: await positionsOf(context, organizationOf(context.actor)),
    today: await schoolToday(context),
  }));

export const makeOffer = procedure({
  access: COMPANY_ROLES,
  route: "POST /offers",
  summary: "Offer a job to a candidate whom the company has accepted",
  limit: { name: "offers", max: 100, minutes: 60 },
  audit: "offer.made",
})
  .input(jobOfferInput)
  .output(byId)
  .handler(async ({ input: { yearlyPay, hourlyPay, weeklyHours, requirementId = null, note, ...job }, context }) => {
    const { db, actor, now } = context;
    const pay = checkedPay({ yearlyPay, hourlyPay, weeklyHours });
    if (pay.yearlyPayCents === null) throw invalid("yearlyPay", "Please enter the pay, by the year or by the hour.");
    const { id: candidateId } = await findHandover(context, job.candidateId);
    const candidate = await lockCandidate(context, eq(candidates.id, candidateId));
    const organizationId = organizationOf(actor);
    const today = await schoolToday(context);
    if (job.expiresOn < today) throw invalid("expiresOn", "This day has already passed.");
    await checkOwnRequirement(context, actor, requirementId);

    const terms = {
      ...job,
      candidateId,
      organizationId,
      requirementId,
      ...pay,
      note: note || null,
    };
    const open = (await openOffersTo(context, candidateId, today)).find(
      (other) => other.organizationId === organizationId,
    );
    context.about({ candidateId });
    if (open && isDeepStrictEqual({ ...open, ...terms }, open)) return open;
    const refused = offerRefusal(await processBetween(context, terms));
    if (refused) throw conflict(refused);
    const { id } = onlyRow(
      await db
        .insert(offers)
        .values({ ...terms, madeById: actor.id, madeAt: now })
        .returning(),
    );
    context.about({ targetId: id });
    await recordStages(context, [{ candidateId, stage: "offered", causeId: id }]);
    await mailOffer(context, candidate, onlyRow(await selectOffers(db, today, eq(offers.id, id))));
    return { id };
  });
