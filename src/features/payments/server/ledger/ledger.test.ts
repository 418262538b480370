import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { scheduleOf } from "~/features/payments/plan-rules";
import { DAY_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { dayAt, openCohort } from "~tests/support/classroom";
import { programmeRequest } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { acceptInvitation, apply, confirm } from "~tests/support/steps";
import { startStripe } from "~tests/support/stripe";
import { runChore } from "~tests/support/term";
import { prepareBooks } from "./opening";

const stripe = await startStripe();
afterAll(stripe.stop);
beforeEach(() => void stripe.events.splice(0));

const school = await openSchool("demo", { ...stripe.settings, RATE_LIMITS: "off" });
const [admin, buyer] = [await school.as("admin"), school.visitor()];
const cohort = await openCohort(school, admin, "Books", 5, { capacity: 100 });

const deliver = (events?) => stripe.deliver(buyer.baseUrl, events);
const subjectsTo = async (email: string) => (await school.mailTo(email)).map(({ subject }) => subject);
const checkout = async (id: string, input = {}) =>
  stripe.sessionAt((await buyer.ok("POST", `purchases/${id}/checkout`, input)).url);

async function student(name: string) {
  const email = `${name}@books.example`;
  const { candidateId: id, enrolmentId } = await cohort.enrol(email);
  const [sale, path] = [{ email, course: "FullStack" }, `candidates/${id}/accounts/FullStack`];
  const link = async (terms = {}) => (await admin.ok("POST", "purchase-links", { ...sale, ...terms })).id;
  return {
    ...{ id, email, enrolmentId, path, link },
    record: (amountCents: number, more = {}) =>
      admin.ok("POST", "orders", { ...sale, amountCents, method: "transfer", ...more }),
    row: async () => (await cohort.roster(`q=${email}`))[0],
    balance: async () => (await admin.ok("GET", `candidates/${id}/accounts`)).items[0].balanceCents,
    async payByCard(terms = {}, changes = {}) {
      const linkId = await link(terms);
      stripe.pay(await checkout(linkId), changes);
      await deliver();
      return { linkId, ...(await admin.ok("GET", `orders?q=${email}`)).items[0] };
    },
  };
}

describe("what is owed", () => {
  test("a scholarship in an open link is named beside the balance, until a payment enters it", async () => {
    const one = await student("promised");
    const standing = async () => (await admin.ok("GET", `candidates/${one.id}/accounts`)).items[0];
    await one.link({ scholarshipCents: 100_000 });
    expect(await standing()).toMatchObject({ balanceCents: 399_700, promisedCents: 100_000 });
    await one.record(50_000, { method: "cash" });
    expect(await standing()).toMatchObject({ balanceCents: 249_700, promisedCents: 0 });
  });

  test("after nothing paid with a scholarship, and then a part", async () => {
    const one = await student("zero");
    await one.record(0, { scholarshipCents: 100_000 });
    await one.record(50_000);
    expect((await one.row()).balanceCents).toBe(249_700);
  });

  test.each([false, true])(
    "after a whole refund and a return (withdrawn: %s), and the link says that it was refunded",
    async (withdraw) => {
      const one = await student(`back${withdraw}`);
      const order = await one.payByCard({ scholarshipCents: 50_000 });
      await admin.ok("POST", `orders/${order.id}/refunds`, { amountCents: 349_700, withdraw });
      await school.runJobs();
      expect([(await buyer.ok("GET", `purchases/${order.linkId}`)).state, await one.balance()]).toEqual([
        "refunded",
        withdraw ? 0 : 349_700,
      ]);
      if (withdraw) await admin.ok("POST", `candidates/${one.id}/enrolments`, { cohortId: cohort.id });
      await one.record(100_000);
      expect((await one.row()).balanceCents).toBe(249_700);
    },
  );

  test("a link asks for what is left, and follows a later scholarship, closing its Checkout", async () => {
    const one = await student("rest");
    await one.record(100_000);
    const link = await one.link();
    const first = await checkout(link);
    const { id: fundId } = await admin.ok("POST", "funds", { name: "Rest", budgetCents: 70_000 });
    await admin.ok("POST", `${one.path}/scholarships`, { fundId, amountCents: 70_000 });
    const second = await checkout(link);
    expect([first.amount_total, first.status, second.amount_total]).toEqual([299_700, "expired", 229_700]);
  });

  test("a refund counts on its own day, and a past period never changes", async () => {
    const one = await student("dated");
    const [order, slip] = [await one.record(100_000), await one.record(5000)];
    const today = `ledger/export?from=${dayAt(0)}&to=${dayAt(0)}`;
    const before = (await admin.send("GET", today)).text;
    await later(16 * DAY_MS, async () => {
      const boss = await school.as("admin");
      await boss.ok("POST", `orders/${order.id}/refunds`, { amountCents: 30_000 });
      await boss.ok("DELETE", `orders/${slip.id}`);
      await boss.ok("POST", "orders", {
        email: one.email,
        course: "FullStack",
        amountCents: 700,
        method: "other",
        paidOn: dayAt(-16),
      });
      const refundedOn = async (days: number) =>
        (await boss.ok("GET", `orders/totals?q=dated@&from=${dayAt(days)}&to=${dayAt(days)}`)).refundedCents;
      expect([await refundedOn(-16), await refundedOn(0)]).toEqual([0, 30_000]);
    });
    expect((await admin.send("GET", today)).text).toBe(before);
    expect(before).toMatch(/"Payment, no. \d+",Bank,Owed by students,1000,USD,Sam Okoro/);
    for (const change of ["delete from ledger_entries", "update ledger_entries set owed_cents = 1"])
      await expect(school.sql(change)).rejects.toThrow("only ever added");
  });

  test("a free program has no word of money", async () => {
    await admin.ok("POST", "programmes", programmeRequest({ code: "Free", name: "Free", priceCents: 0 }));
    const free = await openCohort(school, admin, "Gratis", 5, { course: "Free" });
    const { id } = await admin.ok("POST", "candidates", {
      first: "No",
      last: "Cost",
      email: "free@books.example",
      course: "Free",
    });
    const seat = await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId: free.id });
    expect(
      (await (await acceptInvitation(school, "free@books.example")).ok("GET", "/api/auth/session")).user.hasPayments,
    ).toBe(false);
    await admin.ok("POST", "enrolment-endings", { enrolmentIds: [seat.id], status: "withdrawn" });
    expect(await free.roster()).toMatchObject([{ paidCents: null, balanceCents: null, refund: null }]);
    expect((await admin.send("GET", `${free.path}/roster/export`)).text).not.toMatch(/Paid|Refund/);
  });
});

describe("Stripe", () => {
  test("a refund that it refuses is owed again, and the payer is told", async () => {
    const one = await student("refused");
    const order = await one.payByCard();
    await admin.ok("POST", `orders/${order.id}/refunds`, { amountCents: 399_700, withdraw: true });
    await school.runJobs();
    stripe.emit("refund.failed", Object.assign(stripe.all("refund").at(-1), { status: "failed" }));
    await deliver();
    expect(await one.row()).toMatchObject({ refund: "owed", paidCents: 399_700 });
    expect(await subjectsTo(one.email)).toContain(`Your refund for order ${order.number} did not go through`);
  });

  test("a dispute takes the money out at once and tells both sides, also where its event is lost", async () => {
    const one = await student("disputed");
    const close = stripe.dispute((await one.payByCard()).reference, 399_700);
    await runChore(school, "reconcilePayments");
    expect(await one.row()).toMatchObject({ paidCents: 0, balanceCents: 399_700 });
    expect([(await subjectsTo(one.email))[0], (await subjectsTo("finance@example.com"))[0]]).toEqual([
      "Your bank has taken back a payment",
      "A card payment is disputed",
    ]);
    close("won");
    await deliver(stripe.events.splice(0).reverse());
    expect(await one.row()).toMatchObject({ paidCents: 399_700, balanceCents: null });
  });

  test("a test is marked, kept from the bookkeeper, can be deleted, and goes when the school goes live", async () => {
    const [one, two] = [await student("test1"), await student("test2")];
    const [order] = [await one.payByCard({}, { livemode: false }), await two.payByCard({}, { livemode: false })];
    expect([
      order.isTest,
      (await admin.ok("GET", `ledger?kind=payment&q=${order.number}`)).items.filter(
        ({ about }) => about === String(order.number),
      ),
    ]).toEqual([true, []]);
    await admin.ok("DELETE", `orders/${order.id}`);
    const { config } = school.services;
    await prepareBooks(
      scopeOf({ ...school.services, config: { ...config, stripe: { ...config.stripe, secretKey: "sk_live_x" } } }),
    );
    expect([
      await one.balance(),
      await two.balance(),
      (await buyer.ok("GET", `purchases/${order.linkId}`)).state,
    ]).toEqual([399_700, 399_700, "open"]);
  });

  test("a Checkout of earlier keys does not block its link", async () => {
    const link = await (await student("keys")).link();
    const old = await checkout(link);
    stripe.forget(old.id);
    expect((await checkout(link)).id).not.toBe(old.id);
  });

  test("a fee that waits for microdeposits is kept, and its payer is told how it goes on and how it ends", async () => {
    await buyer.ok("POST", "fee-payments", {
      requestId: crypto.randomUUID(),
      name: "Sam",
      email: "micro@books.example",
      phone: "+1 202 555 0143",
    });
    const waiting = {
      status: "requires_action",
      next_action: { verify_with_microdeposits: { hosted_verification_url: "https://payments.example.com/verify" } },
    };
    const intent = Object.assign(stripe.all("payment_intent").at(-1), waiting);
    await later(3 * DAY_MS, () => runChore(school, "reconcilePayments"));
    expect(intent.status).toBe("requires_action");
    Object.assign(intent, { status: "requires_payment_method", next_action: null });
    await later(11 * DAY_MS, () => runChore(school, "reconcilePayments"));
    expect(await subjectsTo("micro@books.example")).toEqual([
      "Your payment did not go through",
      "Please confirm your bank account",
    ]);
  });
});

describe("a plan", () => {
  test("has whole amounts that add up, and keeps the end of the month", () => {
    expect(
      scheduleOf(
        { depositCents: 50_000, count: 3, every: "month" },
        399_750,
        { depositOn: "2031-01-02", firstOn: "2031-01-31" },
        100,
      ),
    ).toEqual([
      { dueOn: "2031-01-02", amountCents: 50_000 },
      { dueOn: "2031-01-31", amountCents: 116_500 },
      { dueOn: "2031-02-28", amountCents: 116_500 },
      { dueOn: "2031-03-31", amountCents: 116_750 },
    ]);
  });

  test("takes what is due or more, and never one instalment from two tabs", async () => {
    const one = await student("tabs");
    const { id } = await admin.ok("PUT", `${one.path}/plan`, { count: 4, firstOn: dayAt(1) });
    const seen = 399_700;
    expect((await buyer.send("POST", `purchases/${id}/checkout`, { seen, amountCents: 99_800 })).status).toBe(400);
    const [first, same] = await Promise.all([checkout(id, { seen }), checkout(id, { seen })]);
    const more = await checkout(id, { seen, amountCents: 150_000 });
    expect([first.id, first.amount_total, first.status]).toEqual([same.id, 99_900, "expired"]);
    stripe.pay(more);
    expect((await buyer.ok("POST", `purchases/${id}/checkout`, { seen })).url).toContain("paymentstatussuccess");
    expect((await buyer.send("POST", `purchases/${id}/checkout`, { seen })).status).toBe(409);
    expect((await buyer.ok("GET", `purchases/${id}`)).plan).toMatchObject({
      balanceCents: 249_700,
      toPayCents: 49_800,
    });
  });

  test("reminds before and after a day, once each, stops when that is paid, and ages what is missed", async () => {
    const one = await student("reminded");
    await admin.ok("PUT", `${one.path}/plan`, {
      instalments: [
        { dueOn: dayAt(5), amountCents: 100_000 },
        { dueOn: dayAt(45), amountCents: 299_700 },
      ],
    });
    const remindAfter = async (...days: number[]) => {
      for (const day of days) await later(day * DAY_MS, () => runChore(school, "remindOfInstalments"));
      return (await subjectsTo(one.email)).flatMap((subject) => /due soon|overdue/.exec(subject) ?? []).reverse();
    };
    expect(await remindAfter(1, 2, 3, 7, 8)).toEqual(["due soon", "overdue"]);
    const overdue = await later(50 * DAY_MS, async () =>
      (await school.as("admin")).ok("GET", "overdue-payments?q=reminded"),
    );
    expect(overdue).toMatchObject({ items: [{ days: 45 }], byAge: { 30: 299_700, 60: 100_000 } });
    await one.record(100_000);
    expect(await remindAfter(19, 20)).toHaveLength(2);
  });

  test("its deposit is what accepts a seat", async () => {
    const coming = await openCohort(school, admin, "Deposit", -30, { course: "Cyber" });
    await admin.ok("POST", "plan-templates", {
      course: "Cyber",
      name: "Seat",
      depositCents: 30_000,
      count: 3,
      acceptsSeat: true,
    });
    const email = "deposit@books.example";
    await apply(school, email, { course: "Cyber" });
    await confirm(school, email);
    const [{ id }] = (await admin.ok("GET", `admission-cases?q=${email}`)).items;
    await admin.ok("POST", "admission-decisions", {
      caseIds: [id],
      outcome: "admitted",
      cohortId: coming.id,
      lastDay: dayAt(7),
    });
    const path = `application-status/${await school.token(email, "my-application")}`;
    expect((await buyer.send("POST", `${path}/acceptance`, {})).status).toBe(409);
    await admin.ok("POST", "orders", { email, course: "Cyber", amountCents: 10_000, method: "transfer" });
    const { offer } = await buyer.ok("GET", path);
    expect(offer).toMatchObject({ lastDay: dayAt(7), deposit: { amountCents: 20_000 } });
    stripe.pay(await checkout(offer.deposit.purchaseId));
    await deliver();
    expect(await buyer.ok("GET", path)).toMatchObject({ state: "admitted", offer: null });
  });
});

test("a fund is never overdrawn, also by two at once, and gets back what is taken back", async () => {
  const people = [await student("fund1"), await student("fund2")];
  const { id: fundId } = await admin.ok("POST", "funds", { name: "Small", budgetCents: 150_000 });
  const replies = await Promise.all(
    people.map(({ path }) => admin.send("POST", `${path}/scholarships`, { fundId, amountCents: 100_000 })),
  );
  const left = async () => (await admin.ok("GET", "funds")).items.find(({ id }) => id === fundId).leftCents;
  expect([replies.map(({ status }) => status).sort(), await left()]).toEqual([[200, 400], 50_000]);
  const [award] = (await admin.ok("GET", "ledger?q=Small")).items;
  await Promise.all([1, 2].map(() => admin.ok("POST", `ledger/${award.id}/reversal`)));
  expect(await left()).toBe(150_000);
});

test("a sponsor owes for several on one numbered invoice, until it is void", async () => {
  const people = [await student("billed1"), await student("billed2")];
  const request = (amountCents: number) => ({
    sponsor: "Acme",
    dueOn: dayAt(30),
    lines: people.map(({ id }) => ({ candidateId: id, course: "FullStack", amountCents })),
  });
  const [{ number: last }] = (await admin.ok("GET", "invoices")).items;
  expect((await admin.send("POST", "invoices", request(400_000))).status).toBe(400);
  const twice = { ...request(300_000), requestId: crypto.randomUUID() };
  const [invoice] = await Promise.all([1, 2].map(() => admin.ok("POST", "invoices", twice)));
  expect([invoice.number, invoice.totalCents, await people[0].balance()]).toEqual([last + 1, 600_000, 99_700]);
  await admin.ok("POST", `invoices/${invoice.id}/payments`, { amountCents: 250_000 });
  const [{ leftCents, payments }] = (await admin.ok("GET", "invoices")).items;
  expect([leftCents, (await admin.send("DELETE", `invoices/${invoice.id}`)).status]).toEqual([350_000, 409]);
  expect((await admin.send("GET", `invoices/${invoice.id}/pdf`)).text.slice(0, 5)).toBe("%PDF-");
  await admin.ok("POST", `ledger/${payments[0].id}/reversal`);
  await admin.ok("DELETE", `invoices/${invoice.id}`);
  expect(await people[1].balance()).toBe(399_700);
});

test("a recorded payment gives the seat that the link which it replaces would have given", async () => {
  const email = "cash-seat@books.example";
  const { id } = await apply(school, email);
  const [waiting] = (await admin.ok("GET", `admission-cases?candidateId=${id}`)).items;
  await admin.ok("POST", "admission-decisions", { caseIds: [waiting.id], outcome: "admitted" });
  await admin.ok("POST", "purchase-links", { email, course: "FullStack", cohortId: cohort.id });
  await admin.ok("POST", "orders", { email, course: "FullStack", amountCents: 399_700, method: "cash" });
  expect(await school.sql("select cohort_id from enrolments where candidate_id = $1", id)).toEqual([
    { cohort_id: cohort.id },
  ]);
});
