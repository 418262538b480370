// Random payments, refunds, disputes, plans, endings, merges and erasures, against arithmetic that knows nothing of entries.
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { dayAt, openCohort } from "~tests/support/classroom";
import { openSchool } from "~tests/support/school";
import { startStripe } from "~tests/support/stripe";

const [STEPS, SEED] = [Number(process.env.BOOKS_STEPS ?? 400), Number(process.env.BOOKS_SEED ?? 1)];

const PRICE = 399_700;

const stripe = await startStripe();
afterAll(stripe.stop);
const school = await openSchool("demo", { ...stripe.settings, RATE_LIMITS: "off" });
const admin = await school.as("admin");
const cohort = await openCohort(school, admin, "Model", 5, { capacity: 500 });
const { id: fundId } = await admin.ok("POST", "funds", { name: "Model", budgetCents: 2_000_000_000 });

const draws = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: STEPS * 40 });
const below = (limit: number) => draws.pop() % limit;
const pick = (items) => items[below(items.length)];
const sum = (numbers: number[]) => numbers.reduce((all, one) => all + one, 0);

const people = [];
const [erased, pastEvents] = [[], []];

const paidBy = ({ orders }) => sum(orders.map(({ cents, back }) => cents - back));
const openOf = (one) =>
  PRICE - one.scholarship - one.awarded + one.corrected - sum(one.letOff.map(({ cents }) => cents)) - paidBy(one);
const balanceOf = (one) => (one.gone ? Math.min(0, openOf(one)) : openOf(one));

const pathOf = ({ id }) => `candidates/${id}/accounts/FullStack`;
const seatOf = async ({ id }) => (await admin.ok("GET", `candidates/${id}/enrolments`)).items[0].id;

/** In any order, some twice, and with some that were delivered long ago. */
async function deliver() {
  await school.runJobs();
  const fresh = stripe.events.splice(0);
  pastEvents.push(...fresh);
  const events = [...fresh, ...(pastEvents.length > 0 ? [pick(pastEvents), pick(pastEvents)] : [])];
  await stripe.deliver(
    admin.baseUrl,
    events
      .map((event) => [below(100), event])
      .sort(([a], [b]) => a - b)
      .map(([, event]) => event),
  );
  await school.runJobs();
}

async function join() {
  const email = `payer${draws.length}.${people.length}@example.com`;
  const { id } = await admin.ok("POST", "candidates", { first: "Pat", last: "Payer", email, course: "FullStack" });
  await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId: cohort.id });
  people.push({ id, email, scholarship: 0, awarded: 0, corrected: 0, letOff: [], orders: [], gone: false });
}

function giveBack(one, order, cents: number, owedAgain: boolean) {
  order.back += cents;
  const letOff = { cents: one.gone || owedAgain ? 0 : Math.max(0, Math.min(cents, openOf(one))) };
  one.letOff = paidBy(one) > 0 ? [...one.letOff, letOff] : [];
  return letOff;
}

const MOVES = {
  async transfer(one) {
    const [cents, scholarshipCents] = [1 + below(120_000), below(4) === 0 ? below(80_000) : undefined];
    const input = {
      email: one.email,
      course: "FullStack",
      amountCents: cents,
      scholarshipCents,
      method: "transfer",
      requestId: crypto.randomUUID(),
    };
    const [{ id }] = await Promise.all([1, 2].map(() => admin.ok("POST", "orders", input)));
    one.orders.push({ id, cents, back: 0 });
    one.scholarship = Math.max(one.scholarship, scholarshipCents ?? 0);
  },
  async card(one) {
    if (one.gone || openOf(one) < 1000) return false;
    const { plan } = (await admin.ok("GET", `candidates/${one.id}/accounts`)).items[0];
    const cents = plan ? Math.min(openOf(one), Math.max(50, plan.toPayCents) + below(2) * below(50_000)) : openOf(one);
    const id = plan?.linkId ?? (await admin.ok("POST", "purchase-links", { email: one.email, course: "FullStack" })).id;
    const session = stripe.pay(
      stripe.sessionAt((await admin.ok("POST", `purchases/${id}/checkout`, { amountCents: cents })).url),
    );
    expect(session.amount_total).toBe(cents);
    const order = { intent: session.payment_intent, cents, back: 0 };
    one.orders.push(order);
    // Its news can overtake that of the payment.
    if (below(4) === 0)
      Object.assign(order, { back: cents, close: stripe.dispute(order.intent, cents), disputed: cents });
    await deliver();
    order.id = (await admin.ok("GET", `orders?q=${order.intent}`)).items[0].id;
  },
  async refund(one) {
    const order = pick(one.orders.filter(({ cents, back }) => back < cents));
    if (!order) return false;
    const left = order.cents - order.back;
    const [cents, withdraw, owedAgain] = [below(3) === 0 ? left : 1 + below(left), below(5) === 0, below(4) === 0];
    await admin.ok("POST", `orders/${order.id}/refunds`, { amountCents: cents, withdraw, owedAgain });
    one.gone ||= withdraw;
    const letOff = giveBack(one, order, cents, owedAgain);
    await deliver();
    if (order.intent) order.lastRefund = { cents, letOff, object: stripe.all("refund").at(-1) };
  },
  async bounce(one) {
    const order = one.orders.find(({ lastRefund }) => lastRefund);
    if (!order) return false;
    const { cents, letOff, object } = order.lastRefund;
    stripe.emit("refund.updated", object);
    stripe.emit("refund.failed", Object.assign(object, { status: "failed" }));
    Object.assign(order, { back: order.back - cents, lastRefund: undefined });
    letOff.cents = 0;
    await deliver();
  },
  async dispute(one) {
    const order = pick(
      one.orders.filter(({ intent, back, close, disputed }) => intent && (close || (!back && !disputed))),
    );
    if (!order) return false;
    if (!order.close)
      Object.assign(order, {
        back: order.cents,
        close: stripe.dispute(order.intent, order.cents),
        disputed: order.cents,
      });
    else {
      const outcome = pick(["won", "lost"]);
      order.close(outcome);
      Object.assign(order, { close: undefined, back: order.back - (outcome === "won" ? order.disputed : 0) });
    }
    await deliver();
  },
  async plan(one) {
    if (one.gone || openOf(one) <= 0) return false;
    await admin.ok("PUT", `${pathOf(one)}/plan`, {
      depositCents: below(60_000),
      count: 1 + below(6),
      firstOn: dayAt(below(40)),
    });
  },
  async award(one) {
    const cents = 1 + below(50_000);
    if (one.gone || cents > openOf(one) + paidBy(one)) return false;
    await admin.ok("POST", `${pathOf(one)}/scholarships`, { fundId, amountCents: cents });
    one.awarded += cents;
  },
  async correct(one) {
    const [amountCents, direction] = [1 + below(40_000), pick(["less", "more"])];
    if (one.gone && direction === "more") return false;
    await admin.ok("POST", `${pathOf(one)}/corrections`, { amountCents, direction, note: "Agreed" });
    one.corrected += direction === "more" ? amountCents : -amountCents;
  },
  async leaveOrReturn(one) {
    if (one.gone) await admin.ok("POST", `candidates/${one.id}/enrolments`, { cohortId: cohort.id });
    else await admin.ok("POST", "enrolment-endings", { enrolmentIds: [await seatOf(one)], status: "withdrawn" });
    one.gone = !one.gone;
  },
  async merge(one) {
    const other = pick(people);
    if (other === one || below(2)) return false;
    const path = `candidates/${one.id}/merges/${other.id}`;
    await admin.ok("POST", path, { version: (await admin.ok("GET", path)).version });
    Object.assign(one, {
      ...{
        scholarship: Math.max(one.scholarship, other.scholarship),
        awarded: one.awarded + other.awarded,
        corrected: one.corrected + other.corrected,
      },
      ...{
        letOff: [...one.letOff, ...other.letOff],
        orders: [...one.orders, ...other.orders],
        gone: one.gone && other.gone,
      },
    });
    people.splice(people.indexOf(other), 1);
  },
  async erase(one) {
    if (below(3)) return false;
    await admin.ok("DELETE", `candidates/${one.id}`);
    erased.push(Object.assign(people.splice(people.indexOf(one), 1)[0], { gone: true }));
  },
};

test(`every balance equals a plain model's, to the cent, over ${STEPS} steps`, {
  timeout: 60_000 + STEPS * 600,
}, async () => {
  const made = new Set<string>();
  for (let step = 0; step < STEPS; step++) {
    while (people.length < 4) await join();
    const [one, name] = [pick(people), pick([...Object.keys(MOVES), "card", "refund"])];
    if ((await MOVES[name](one)) === false) continue;
    made.add(name);
    const roster = await cohort.roster("pageSize=100");
    for (const person of people) {
      const [{ balanceCents, plan }] = (await admin.ok("GET", `candidates/${person.id}/accounts`)).items;
      const { paidCents, balanceCents: shown } = roster.find(({ candidateId }) => candidateId === person.id);
      const owed = Math.max(0, balanceOf(person));
      const planned = plan ? sum(plan.instalments.map(({ leftCents }) => leftCents)) : owed;
      expect([balanceCents, paidCents ?? 0, shown ?? 0, planned], `step ${step}: ${name}`).toEqual([
        balanceOf(person),
        paidBy(person),
        owed,
        owed,
      ]);
    }
  }
  expect([...made].sort()).toEqual(Object.keys(MOVES).sort());
  for (const one of erased) {
    const [books] = await school.sql(
      "select sum(owed_cents)::int as owed, sum(cash_cents)::int as cash from ledger_entries where candidate_id = $1",
      one.id,
    );
    expect(books).toEqual({ owed: balanceOf(one), cash: paidBy(one) });
  }
  const { leftCents } = (await admin.ok("GET", "funds")).items.find(({ id }) => id === fundId);
  expect(2_000_000_000 - leftCents).toBe(sum([...people, ...erased].map(({ awarded }) => awarded)));
});
