import { eq } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { findCase } from "~/features/admissions/server/case-key";
import { keepSeatForPayer } from "~/features/admissions/server/offers/offers";
import { seatsForNewcomers } from "~/features/admissions/server/reserve-list";
import { admit } from "~/features/admissions/server/seats";
import { recordPath } from "~/features/candidates/paths";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { isInGoodStanding } from "~/features/candidates/standing";
import { METHODS } from "~/features/payments/labels";
import { lockCohort } from "~/features/school/server/cohorts";
import { seatRefusal } from "~/features/training/seat-rules";
import { currentSeat, enrolmentsOf } from "~/features/training/server/enrolments";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { updateRow } from "~/platform/server/database/rows";
import type { Events } from "~/platform/server/events";
import type { Letter } from "~/platform/server/mail/letter";
import type { Write } from "~/platform/server/mail/outbox";
import { queueMail } from "~/platform/server/mail/outbox";
import { moneyWriter, readSettings, schoolToday } from "~/platform/server/settings";
import { dateIn, formatDate } from "~/platform/time";
import { written } from "~/platform/words";
import type { Payer } from "./account";
import { currencyCode } from "./currency";
import type { PriceTerms } from "./ledger/balances";
import { agreeTo, readTuition } from "./ledger/balances";
import { followAccount } from "./ledger/following";
import { accountOfOrder, enterPayment } from "./ledger/money-moves";
import type { OrderRow } from "./tables";
import { orders } from "./tables";

export async function mailPayer(scope: Scope, { candidateId, email, language }: Payer, write: Write): Promise<void> {
  const [candidate] = candidateId ? await scope.db.select().from(candidates).where(eq(candidates.id, candidateId)) : [];
  const to = candidate ? candidate.email : email;
  if (to) await queueMail(scope, { topic: "payments.read", to, language, ...(candidateId && { candidateId }) }, write);
}

/** @english */
export function alertAdmins(
  scope: Scope,
  { candidateId, email }: Payer,
  write: () => Letter,
  path = "/admin/payments",
): Promise<void> {
  const button = { label: "Open it", url: signInLink(scope.services.config.publicUrl, path) };
  const about = { ...(candidateId && { candidateId }), ...(email && { quotes: email }) };
  return mailStaff(scope, "payments.manage", about, () => ({ ...write(), blocks: [...write().blocks, button] }));
}

/** The seat that a payment buys or finds, or why there is none. @english */
async function seatFor(
  scope: TransactionScope,
  candidate: LockedCandidate | undefined,
  programmeId: string,
  cohortId: string | null,
): Promise<{ id: string | undefined; because?: never } | { id?: never; because: string }> {
  if (!candidate) return { because: "Nobody is on record under that address." };
  const key = { candidateId: candidate.id, programmeId };
  const seat = await currentSeat(scope, key);
  if (isInGoodStanding(seat)) return { id: seat?.id };
  if ((await findCase(scope, key))?.state !== "admitted") return { because: "They have not been admitted." };
  if (!cohortId) return { because: "The payment names no cohort." };
  const cohort = await lockCohort(scope, cohortId);
  if (cohort.endsOn < (await schoolToday(scope))) return { because: `${cohort.name} is over.` };
  const [taken, theirs] = [await seatsForNewcomers(scope, cohort), await enrolmentsOf(scope, [candidate.id])];
  const because = seatRefusal(cohort, taken, theirs);
  if (because) return { because };
  return { id: await admit(scope, candidate, programmeId, cohort, { note: "On payment.", lastDay: null }) };
}

type Sale = Omit<typeof orders.$inferInsert, "currency" | "enrolmentId"> & {
  cohortId?: string | null | undefined;
  language?: string | null;
  /** For tuition. */
  terms?: PriceTerms | undefined;
};

/** A part payment may close the purchase link, so its receipt says what the link said: how much, and how to pay it. */
async function restToPay(scope: Scope, order: OrderRow, candidate: LockedCandidate | undefined): Promise<string[]> {
  const formatCents = await moneyWriter(scope);
  if (!candidate || !order.programmeId) return [];
  const owed = (await readTuition(scope, { programmeId: order.programmeId, people: [candidate] })).get(
    candidate.id,
  )?.balanceCents;
  if (!owed) return [];
  const { paymentInstructions } = await readSettings(scope.db);
  return [t`Still to pay: ${formatCents(owed)}.`, ...written(paymentInstructions).split(/\r?\n/).filter(Boolean)];
}

/** The order, its seat and its receipt, together. `candidate` must be locked, and the payment known to be new. */
export async function recordOrder(
  scope: TransactionScope,
  candidate: LockedCandidate | undefined,
  { cohortId = null, language = null, terms, ...sale }: Sale,
): Promise<OrderRow> {
  const formatCents = await moneyWriter(scope);
  const payer = candidate && { candidateId: candidate.id, email: null };
  const row = {
    paidAt: scope.now,
    ...sale,
    ...payer,
    scholarshipCents: terms?.scholarshipCents ?? 0,
    currency: await currencyCode(scope),
  };
  const order = onlyRow(await scope.db.insert(orders).values(row).returning());
  const account = await accountOfOrder(scope, order);
  if (account && terms) await agreeTo(scope, account, terms, order);
  await enterPayment(scope, account, order);
  const seat = sale.programmeId ? await seatFor(scope, candidate, sale.programmeId, cohortId) : undefined;
  if (seat?.id) await updateRow(scope.db, orders, order.id, { enrolmentId: seat.id });
  if (account) await followAccount(scope, account);
  if (candidate && sale.programmeId && seat?.id)
    await keepSeatForPayer(scope, { candidateId: candidate.id, programmeId: sale.programmeId });
  await mailPayer(scope, { ...order, language }, async ({ schoolName, timeZone }) => ({
    subject: t`Receipt for order ${order.number}`,
    blocks: [
      t`Thank you. ${schoolName} has received ${formatCents(order.amountCents)} for: ${written(order.description)}.`,
      t`Order number: ${order.number}. Date: ${formatDate(dateIn(order.paidAt, timeZone))}. Paid by: ${METHODS[order.method]}.`,
      ...(order.isTest ? [t`This was a test, and no money has moved.`] : []),
      ...(await restToPay(scope, order, candidate)),
      ...(seat?.because ? [t`The school will write to you about your seat.`] : []),
    ],
  }));
  if (seat?.because) {
    await alertAdmins(
      scope,
      order,
      () => ({
        subject: `${candidate ? fullName(candidate) : (order.email ?? "Somebody whose record was deleted")} has paid, and has no seat`,
        blocks: [`Order ${order.number} is for ${formatCents(order.amountCents)}. ${seat.because}`],
      }),
      candidate && recordPath(candidate.id),
    );
  }
  return order;
}

export async function followSeat({ db }: Scope, { from, to }: Events["seatsJoined"]): Promise<void> {
  await db.update(orders).set({ enrolmentId: to }).where(eq(orders.enrolmentId, from));
}
