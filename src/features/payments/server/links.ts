import { and, asc, desc, eq, lte, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { cohortWithin } from "~/features/accounts/server/reach";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { LINK_STATES, MIN_CHARGE_CENTS } from "~/features/payments/labels";
import {
  duePayment,
  linkInput,
  linkQuery,
  madeLink,
  type PurchaseLink,
  purchaseLink,
} from "~/features/payments/schemas";
import { findProgramme } from "~/features/school/server/programmes";
import { cohorts, programmes } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { byId, DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { LIMITS } from "~/platform/limits";
import { type List, listOf, listQuery, withoutPaging } from "~/platform/lists";
import { t } from "~/platform/macros";
import { inUnits } from "~/platform/money";
import { writeAudit } from "~/platform/server/audit";
import type { ActorScope, Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { conflict, found, invalid, sentWithOtherContent } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { moneyWriter, readSettings, schoolToday } from "~/platform/server/settings";
import { addDays, formatDate } from "~/platform/time";
import { written } from "~/platform/words";
import { checkPayerInReach, ownRows, visibleLinks } from "./access";
import type { Account } from "./account";
import { lockPayer } from "./account";
import { mailPayer } from "./books";
import type { Balance } from "./ledger/balances";
import { leftUnder, readBalance } from "./ledger/balances";
import { linkAmount, linkState, purchaseUrl } from "./link-state";
import { mailPlan } from "./plans/plan-mail";
import { livePlan, livePlans, standingOfPlan } from "./plans/plans";
import { revokeLinks } from "./revoking";
import { thinkTwice } from "./second-thoughts";
import { purchaseLinks } from "./tables";

async function pageOfLinks(scope: Scope, query: z.output<typeof linkQuery>, among?: SQL): Promise<List<PurchaseLink>> {
  const { db } = scope;
  const { id, candidateId, expiresOn, forPlan, createdAt } = purchaseLinks;
  const state = linkState(await schoolToday(scope));
  const email = sql<string | null>`coalesce(${candidates.email}, ${purchaseLinks.email})`;
  const name = sql<string | null>`nullif(trim(${candidateName}), '')`;

  const select = () =>
    db
      .select({
        id,
        candidateId,
        expiresOn,
        state,
        email,
        name,
        forPlan,
        amountCents: linkAmount,
        courseName: programmes.name,
        cohort: cohorts.name,
      })
      .from(purchaseLinks)
      .innerJoin(programmes, eq(programmes.id, purchaseLinks.programmeId))
      .leftJoin(cohorts, eq(cohorts.id, purchaseLinks.cohortId))
      .leftJoin(candidates, eq(candidates.id, candidateId))
      .where(and(among, matchesWords([name, email], query.q), query.state && eq(state, query.state)))
      .$dynamic();
  const page = await fetchPage(db, select, [desc(createdAt), asc(id)], query);
  return { ...page, items: page.items.map((link) => ({ ...link, url: purchaseUrl(scope, link.id) })) };
}

async function findLink(scope: ActorScope, id: string): Promise<PurchaseLink> {
  return found(
    (await pageOfLinks(scope, { page: 1, pageSize: 2 }, and(eq(purchaseLinks.id, id), visibleLinks(scope.actor))))
      .items,
  );
}

async function mailLink(scope: ActorScope, id: string): Promise<void> {
  const formatCents = await moneyWriter(scope);
  const link = await findLink(scope, id);
  if (link.state !== "open") throw conflict(t`This link can no longer be paid.`);
  if (link.forPlan) return mailPlan(scope, id);
  await mailPayer(scope, link, () => ({
    subject: t`Your payment link for ${written(link.courseName)}`,
    blocks: [
      link.name ? t`Hello ${{ first: link.name }},` : t`Hello,`,
      t`Here is your link to pay for ${written(link.courseName)}. The price is ${formatCents(link.amountCents)}.`,
      ...(link.expiresOn ? [t`The link works until ${formatDate(link.expiresOn)}.`] : []),
      { label: t`See the details and pay`, url: link.url },
    ],
  }));
}

export async function checkCohort(
  { db, actor }: ActorScope,
  cohortId: string | undefined,
  programmeId: string,
): Promise<void> {
  if (
    cohortId &&
    !(await db.$count(
      cohorts,
      and(eq(cohorts.id, cohortId), eq(cohorts.programmeId, programmeId), cohortWithin(actor, cohorts.id)),
    ))
  ) {
    throw invalid("cohortId", "Please choose a cohort of this program.");
  }
}

/** Only somebody who has graduated as often as they were charged can owe the price again. */
async function nextRound(
  { db }: Scope,
  { candidateId, programmeId }: Account,
  { rounds }: Balance,
): Promise<number | null> {
  if (!candidateId || rounds === 0) return null;
  const finished = and(
    eq(enrolments.candidateId, candidateId),
    eq(enrolments.programmeId, programmeId),
    eq(enrolments.status, "graduated"),
  );
  return (await db.$count(enrolments, finished)) >= rounds ? rounds + 1 : null;
}

export const createPurchaseLink = procedure({
  access: ["payments.manage"],
  route: "POST /purchase-links",
  summary: "Make a link at which one person pays what is left for a program",
  audit: "purchase_link.created",
})
  .input(linkInput)
  .output(madeLink)
  .handler(async ({ input: { requestId, email, course, mail, careful, ...terms }, context }) => {
    const formatCents = await moneyWriter(context);
    const { id: programmeId, priceCents } = await findProgramme(context, course);
    await checkCohort(context, terms.cohortId, programmeId);
    if (terms.expiresOn && terms.expiresOn < (await schoolToday(context)))
      throw invalid("expiresOn", "This day has passed.");
    const candidate = await lockPayer(context, { candidateId: null, email });
    await checkPayerInReach(context, candidate?.id ?? null, programmeId);
    const [repeated] = requestId
      ? await context.db.select().from(purchaseLinks).where(eq(purchaseLinks.id, requestId))
      : [];
    const sameBuyer = repeated?.email === email || repeated?.candidateId === candidate?.id;
    if (
      repeated &&
      !(sameBuyer && repeated.programmeId === programmeId && repeated.scholarshipCents === terms.scholarshipCents)
    )
      throw sentWithOtherContent("a link on other terms");
    const account = { candidateId: candidate?.id ?? null, email, programmeId };
    const balance = await readBalance(context, account);
    // The price that they were given stands, unless they have paid it all and this is for another time round.
    const agreed = { priceCents: balance.priceCents ?? priceCents, scholarshipCents: terms.scholarshipCents };
    const left = leftUnder(agreed, balance);
    const isForTheRest = left >= MIN_CHARGE_CENTS;
    if (!isForTheRest && priceCents - terms.scholarshipCents < MIN_CHARGE_CENTS) {
      throw invalid(
        "scholarshipCents",
        `The price is ${formatCents(priceCents)}, and this leaves nothing to charge. Record a payment of ${formatCents(0).replace(".00", "")} instead.`,
      );
    }
    const round = isForTheRest ? null : await nextRound(context, account, balance);
    const prices = isForTheRest
      ? { priceCents: agreed.priceCents, creditCents: agreed.priceCents - terms.scholarshipCents - left }
      : { priceCents, round };
    if (!repeated && !isForTheRest && balance.openCents > 0)
      throw invalid(
        "scholarshipCents",
        `They owe ${formatCents(balance.openCents)}, and this leaves too little for a card. Record a payment instead.`,
      );
    if (!repeated && isForTheRest && (await livePlan(context, account)))
      throw conflict("They have a payment plan, which has a link of its own. Send that, or end the plan first.");
    if (careful && !repeated)
      await thinkTwice(context, account, {
        amountCents: isForTheRest ? left : priceCents - terms.scholarshipCents,
        terms: round ? { ...agreed, priceCents, round } : agreed,
        byLink: true,
      });
    const [made] = await context.db
      .insert(purchaseLinks)
      .values({
        id: requestId,
        ...terms,
        ...(candidate ? { candidateId: candidate.id } : { email }),
        programmeId,
        ...prices,
        createdAt: context.now,
      })
      .onConflictDoNothing()
      .returning();
    if (made && mail) await mailLink(context, made.id);
    const link = await findLink(context, made?.id ?? requestId ?? "");
    context.about({ targetId: link.id, ...(candidate && { candidateId: candidate.id }) });
    return link;
  });

export const mailPurchaseLink = procedure({
  access: ["payments.manage"],
  route: "POST /purchase-links/{id}/mail",
  summary: "Mail a purchase link to its person",
  audit: "purchase_link.mailed",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    await mailLink(context, input.id);
    context.about({ targetId: input.id });
    return DONE;
  });

export const revokePurchaseLink = procedure({
  access: ["payments.manage"],
  route: "DELETE /purchase-links/{id}",
  summary: "Revoke a purchase link that has not been paid, or end the plan that it is for",
  audit: "purchase_link.revoked",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { state, forPlan } = await findLink(context, id);
    if (!forPlan && (state === "paid" || state === "refunded"))
      throw conflict("This link has been paid. Refund its order instead.");
    await revokeLinks(context, eq(purchaseLinks.id, id));
    context.about({ targetId: id });
    return DONE;
  });

export const listPurchaseLinks = procedure({
  access: ["payments.read"],
  route: "GET /purchase-links",
  summary: "List purchase links, latest first",
})
  .input(linkQuery)
  .output(listOf(purchaseLink))
  .handler(({ input, context }) => pageOfLinks(context, input, visibleLinks(context.actor)));

const DAYS_AHEAD = 14;

export const listDuePayments = procedure({
  access: ["student"],
  route: "GET /me/purchase-links",
  summary:
    "List one's own purchase links that can be paid, latest first. That of a plan is listed, with its day, once an instalment is near",
})
  .input(listQuery.omit({ q: true }))
  .output(listOf(duePayment))
  .handler(async ({ input, context }) => {
    const [{ items }, today] = [
      await pageOfLinks(
        context,
        { page: 1, pageSize: LIMITS.pageSize, state: "open" },
        ownRows(context, purchaseLinks),
      ),
      await schoolToday(context),
    ];
    const plans = await livePlans(context, isAnyOf(purchaseLinks.id, idsOf(items.filter(({ forPlan }) => forPlan))));
    const due = items.flatMap((link) => {
      const plan = plans.find(({ linkId }) => linkId === link.id);
      if (!plan) return link;
      const { instalments, toPayCents } = standingOfPlan(plan, link.amountCents, today);
      const next = instalments.findLast(({ overdue }) => overdue) ?? instalments.find(({ leftCents }) => leftCents > 0);
      return next && !plan.isPaused && next.dueOn <= addDays(today, DAYS_AHEAD)
        ? { ...link, amountCents: toPayCents, expiresOn: next.dueOn }
        : [];
    });
    return { items: due.slice((input.page - 1) * input.pageSize, input.page * input.pageSize), total: due.length };
  });

export const exportPurchaseLinks = procedure({
  access: ["payments.read"],
  route: "GET /purchase-links/export",
  summary: "Export the purchase links that the filters match",
  ...CSV_ROUTE,
})
  .input(linkQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context }) => {
    await writeAudit(context, "purchase_links.exported", {});
    const { currency } = await readSettings(context.db);
    return csvExport<PurchaseLink>(
      "purchase-links",
      {
        Name: (row) => row.name,
        Email: (row) => row.email,
        Program: (row) => row.courseName,
        Cohort: (row) => row.cohort,
        Amount: (row) => inUnits(row.amountCents, currency),
        "Last day": (row) => row.expiresOn,
        Status: (row) => LINK_STATES[row.state],
        Link: (row) => row.url,
      },
      (paging) =>
        pageOfLinks(
          context,
          { ...input, ...paging },
          and(visibleLinks(context.actor), lte(purchaseLinks.createdAt, context.now)),
        ),
    );
  });
