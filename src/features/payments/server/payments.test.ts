import { randomUUID } from "node:crypto";
import { afterAll, beforeEach, expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { dayAt, openCohort } from "~tests/support/classroom";
import { later, openSchool } from "~tests/support/school";
import { apply } from "~tests/support/steps";
import { signature, startStripe } from "~tests/support/stripe";
import { reconcilePayments } from "./reconciliation";

const stripe = await startStripe();
afterAll(stripe.stop);
beforeEach(() => void Object.assign(stripe, { down: false, losesReplies: false, events: [] }));
const school = await openSchool("demo", { ...stripe.settings, RATE_LIMITS: "off" });
const [admin, buyer] = [await school.as("admin"), school.visitor()];
const cohort = await openCohort(school, admin, "Paying", -20);

const deliver = (events?) => stripe.deliver(buyer.baseUrl, events);
const ordersOf = async (email: string) => (await admin.ok("GET", `orders?q=${email}`)).items;
const mails = async (email: string, subject: RegExp) =>
  (await school.mailTo(email)).filter((mail) => subject.test(mail.subject));
const reconcile = () => reconcilePayments(scopeOf(school.services)).then(school.runJobs);

async function offer(email: string, terms = {}, outcome = "admitted") {
  await apply(school, email);
  const [queued] = (await admin.ok("GET", `admission-cases?q=${email}`)).items;
  await admin.ok("POST", "admission-decisions", { caseIds: [queued.id], outcome });
  const { id } = await admin.ok("POST", "purchase-links", {
    email,
    course: "FullStack",
    cohortId: cohort.id,
    ...terms,
  });
  const path = `purchases/${id}`;
  return {
    id,
    path,
    state: async () => (await buyer.ok("GET", path)).state,
    checkout: async () => stripe.sessionAt((await buyer.ok("POST", `${path}/checkout`, { amountCents: 1 })).url),
  };
}

async function paidOrder(email: string) {
  stripe.pay(await (await offer(email)).checkout());
  await deliver();
  return (await ordersOf(email))[0];
}

test("one paid event, twice at once, gives one order, one enrolment and one receipt", async () => {
  const link = await offer("py1@example.com");
  const sessions = await Promise.all([link.checkout(), link.checkout()]);
  expect(sessions[0]).toBe(sessions[1]);
  expect(sessions[0]).toMatchObject({ amount_total: 399_700, customer_email: "py1@example.com" });
  stripe.pay(sessions[0]);
  const [event] = stripe.events;
  const status = () => buyer.ok("GET", `payments/${sessions[0].metadata.paymentId}`);
  const [first, second] = await Promise.all([
    stripe.post(buyer.baseUrl, event),
    stripe.post(buyer.baseUrl, event),
    status(),
    reconcile(),
  ]);
  expect([first, second]).toEqual([200, 200]);
  const orders = await ordersOf("py1@example.com");
  expect(orders).toMatchObject([{ amountCents: 399_700, method: "card", enrolled: true }]);
  expect(await status()).toMatchObject({ state: "paid", orderNumber: orders[0].number });
  expect(await cohort.roster("q=py1")).toMatchObject([{ status: "enrolled", paidCents: 399_700 }]);
  expect(await mails("py1@example.com", /^Receipt/)).toMatchObject([{ text: expect.stringContaining("$3,997.00") }]);
  expect([await link.state(), (await buyer.send("POST", `${link.path}/checkout`)).status]).toEqual(["paid", 409]);
});

test("a webhook with a missing, wrong or stale signature gets 400 and changes nothing", async () => {
  stripe.pay(await (await offer("forged@example.com")).checkout());
  const forgeries = [
    () => "",
    (body) => signature(body, { secret: "whsec_other" }),
    (body) => signature(body, { age: 301 }),
    (body) => signature(`${body} `),
  ];
  for (const sign of forgeries) expect(await stripe.post(buyer.baseUrl, stripe.events[0], sign)).toBe(400);
  expect(await ordersOf("forged@example.com")).toEqual([]);
  await deliver();
  expect(await ordersOf("forged@example.com")).toHaveLength(1);
});

test("a delayed payment counts when it arrives, in whatever order that is told; one that bounces reopens the link", async () => {
  const link = await offer("slow@example.com", { scholarshipCents: 100_000 });
  stripe.finishDelayed(stripe.pay(await link.checkout(), { delayed: true }), false);
  const [completed, bounced] = stripe.events.splice(0);
  await deliver([completed]);
  expect([await link.state(), (await buyer.send("POST", `${link.path}/checkout`)).status]).toEqual(["confirming", 409]);
  await deliver([bounced, completed]);
  expect([await link.state(), (await mails("slow@example.com", /did not go through/)).length]).toEqual(["open", 1]);

  stripe.finishDelayed(stripe.pay(await link.checkout(), { delayed: true }), true);
  await deliver(stripe.events.splice(0).reverse());
  expect(await ordersOf("slow@example.com")).toMatchObject([{ amountCents: 299_700 }]);
});

test.each([{ amount_total: 100 }, { currency: "eur" }])(
  "a payment with %o makes no order and alerts admins",
  async (changes) => {
    const email = `wrong.${Object.keys(changes)[0]}@example.com`;
    const before = (await mails("admin@example.com", /wrong amount/)).length;
    const session = stripe.pay(await (await offer(email)).checkout(), changes);
    await deliver([...stripe.events, ...stripe.events]);
    expect([await ordersOf(email), (await mails("admin@example.com", /wrong amount/)).length]).toEqual([
      [],
      before + 1,
    ]);
    expect((await buyer.ok("GET", `payments/${session.metadata.paymentId}`)).state).toBe("review");
  },
);

test("without its webhook a payment is never asked for again, and is reconciled", async () => {
  const link = await offer("lost@example.com");
  stripe.pay(await link.checkout());
  expect([await link.state(), await ordersOf("lost@example.com")]).toEqual(["confirming", []]);
  await reconcile();
  expect(await ordersOf("lost@example.com")).toHaveLength(1);
});

test("with Stripe down the buyer is told, and can pay once it is back or after a Checkout has expired", async () => {
  const link = await offer("outage@example.com");
  stripe.down = true;
  expect((await buyer.send("POST", `${link.path}/checkout`)).body.code).toBe("STRIPE_UNAVAILABLE");
  stripe.down = false;
  const expired = stripe.expire(await link.checkout());
  expect(await link.checkout()).not.toBe(expired);
  await deliver();
  expect(await link.state()).toBe("open");
});

test("unknown, revoked and expired links look alike, and revoking closes an open Checkout", async () => {
  const [revoked, dated] = [
    await offer("revoked@example.com"),
    await offer("dated@example.com", { expiresOn: dayAt(1) }),
  ];
  const session = await revoked.checkout();
  await admin.ok("DELETE", `purchase-links/${revoked.id}`);
  await school.runJobs();
  expect([session.status, await dated.state()]).toEqual(["expired", "open"]);
  await later(3 * DAY_MS, async () => {
    for (const path of [revoked.path, dated.path, `purchases/${randomUUID()}`, "purchases/nonsense"]) {
      expect([await buyer.ok("GET", path), (await buyer.send("POST", `${path}/checkout`)).status]).toEqual([
        { state: "expired" },
        409,
      ]);
    }
  });
});

test("a payment from somebody not admitted, or for a full cohort, is recorded and admins are told", async () => {
  const full = await openCohort(school, admin, "No room", -20, { capacity: 1 });
  await full.enrol("seated@example.com");
  for (const [email, link, why] of [
    ["held@example.com", await offer("held@example.com", {}, "held"), "They have not been admitted."],
    ["late@example.com", await offer("late@example.com", { cohortId: full.id }), "No room is full."],
  ]) {
    stripe.pay(await link.checkout());
    await deliver();
    expect(await ordersOf(email)).toMatchObject([{ enrolled: false }]);
    expect((await mails("admin@example.com", /has no seat/))[0].text).toContain(why);
  }
});

test("refunds come in parts, never exceed the order, go out once and can withdraw the student", async () => {
  const order = await paidOrder("refund@example.com");
  const refund = (request) => admin.send("POST", `orders/${order.id}/refunds`, request);
  const part = { requestId: randomUUID(), amountCents: 100_000 };
  await Promise.all([refund(part), refund(part)]);
  stripe.losesReplies = true;
  await school.runJobs();
  stripe.losesReplies = false;
  await admin.ok("POST", "failed-jobs/retry", { kind: "send-refund" });
  await school.runJobs();
  const rest = await Promise.all([1, 2].map(() => refund({ amountCents: 299_700, withdraw: true })));
  expect(rest.map(({ status }) => status).sort()).toEqual([200, 400]);
  await school.runJobs();
  await deliver();
  await school.runJobs();
  expect(
    stripe
      .all("refund")
      .filter(({ payment_intent }) => payment_intent === order.reference)
      .map(({ amount }) => amount),
  ).toEqual([100_000, 299_700]);
  expect(await ordersOf("refund@example.com")).toMatchObject([
    { refundedCents: 399_700, refunds: [{ state: "succeeded" }, { state: "succeeded" }] },
  ]);
  expect(await mails("refund@example.com", /^Refund/)).toHaveLength(2);
  expect(await cohort.roster("q=refund@")).toMatchObject([{ status: "withdrawn", refund: "refunded", paidCents: 0 }]);
});

test("a refund made in Stripe's dashboard is entered, and one that bounces is taken out for good", async () => {
  const order = await paidOrder("outside@example.com");
  const [, refund] = stripe.createRefund({ payment_intent: order.reference, amount: 5000 });
  await reconcile();
  const totals = () => admin.ok("GET", "orders/totals?q=outside@");
  expect(await totals()).toEqual({ paidCents: 399_700, refundedCents: 5000 });
  stripe.emit("refund.failed", { ...refund, status: "failed" });
  stripe.emit("refund.updated", refund);
  await deliver();
  expect([(await totals()).refundedCents, (await mails("admin@example.com", /refund has failed/)).length]).toEqual([
    0, 1,
  ]);
});

test("a payment made elsewhere enrols once, revokes the link, exports, and outlives an erasure without the name", async () => {
  const link = await offer("sponsored@example.com");
  const payment = {
    requestId: randomUUID(),
    email: "sponsored@example.com",
    course: "FullStack",
    cohortId: cohort.id,
    amountCents: 250_050,
    method: "sponsor",
    reference: "=Acme",
    paidOn: dayAt(-400),
  };
  const [{ number }] = await Promise.all([1, 2].map(() => admin.ok("POST", "orders", payment)));
  expect([await link.state(), (await cohort.roster("q=sponsored")).length]).toEqual(["expired", 1]);
  const exported = async () =>
    (await admin.send("GET", `orders/export?from=${dayAt(-400)}&to=${dayAt(-400)}`)).text.trim().split("\r\n").slice(1);
  expect(await exported()).toEqual([
    `${number},${dayAt(-400)},Sam Okoro,sponsored@example.com,,Full-Stack Development,Sponsor,'=Acme,2500.5,0`,
  ]);
  await admin.ok("DELETE", `candidates/${(await school.recordOf(payment.email)).id}`);
  expect(await exported()).toEqual([`${number},${dayAt(-400)},,,,Full-Stack Development,Sponsor,,2500.5,0`]);
});

test("the fee survives a declined card on one intent, is named by admins and reaches the student's receipts", async () => {
  await admin.ok("PUT", "fee", { purpose: "Lab fee" });
  const request = {
    requestId: randomUUID(),
    name: "Amara Okafor",
    email: "Student@example.com",
    phone: "+1 202 555 0143",
    amountCents: 1,
  };
  const start = async () => (await buyer.ok("POST", "fee-payments", request)).clientSecret;
  expect((await buyer.send("POST", "fee-payments", { ...request, shownCents: 2000 })).status).toBe(409);
  const clientSecret = await start();
  stripe.confirm({ clientSecret, card: "4000000000000002" });
  expect(await start()).toBe(clientSecret);
  stripe.confirm({ clientSecret, card: "4242424242424242" });
  await deliver(stripe.events.splice(0).reverse());
  expect(await start()).toBeNull();
  const { items } = await (await school.as("student")).ok("GET", "me/receipts");
  expect(items.map(({ description, amountCents }) => [description, amountCents])).toEqual([
    ["Lab fee", 2500],
    ["Full-Stack Development", 399_700],
  ]);
  expect(JSON.stringify([school.logLines, await school.sql("select * from card_payments")])).not.toContain(
    clientSecret,
  );
});

test("a second link or too large a sum is questioned, overpaying is reported, and a slip can be taken out", async () => {
  const email = "twice@example.com";
  const first = await offer(email);
  const again = { email, course: "FullStack" };
  expect((await admin.send("POST", "purchase-links", { ...again, careful: true })).body.message).toContain(
    "could pay both",
  );
  const { id } = await admin.ok("POST", "purchase-links", again);
  stripe.pay(await first.checkout());
  stripe.pay(stripe.sessionAt((await buyer.ok("POST", `purchases/${id}/checkout`)).url));
  await deliver();
  expect((await mails("admin@example.com", /was not expected/))[0].text).toContain("more than the price");

  const slip = { ...again, amountCents: 100, method: "transfer" };
  expect((await admin.send("POST", "orders", { ...slip, careful: true })).body.message).toContain("$7,995.00 in all");
  await admin.ok("DELETE", `orders/${(await admin.ok("POST", "orders", slip)).id}`);
  const left = await ordersOf(email);
  expect([left.length, (await admin.send("DELETE", `orders/${left[0].id}`)).status]).toEqual([2, 409]);
});

async function payByLink(email: string, terms = {}) {
  const { id } = await admin.ok("POST", "purchase-links", { email, course: "FullStack", ...terms });
  stripe.pay(stripe.sessionAt((await buyer.ok("POST", `purchases/${id}/checkout`)).url));
  await deliver();
}

test("tuition that was paid before there was a record is on the roster and in the history, and its refund withdraws", async () => {
  const email = "early@example.com";
  await payByLink(email, { scholarshipCents: 100_000 });
  const fee = { requestId: randomUUID(), name: "Sam Okoro", email, phone: "+1 202 555 0143" };
  stripe.confirm({ ...(await buyer.ok("POST", "fee-payments", fee)), card: "4242424242424242" });
  await deliver();
  const { candidateId } = await cohort.enrol(email);
  const orders = await ordersOf(email);
  expect(orders).toMatchObject([
    { amountCents: 2500, enrolled: false },
    { amountCents: 299_700, enrolled: true },
  ]);
  expect(await cohort.roster("q=early@")).toMatchObject([{ paidCents: 299_700, balanceCents: null }]);

  const refund = (id: string) => admin.ok("POST", `orders/${id}/refunds`, { amountCents: 700, withdraw: true });
  await refund(orders[0].id);
  expect(await cohort.roster("q=early@")).toMatchObject([{ status: "enrolled" }]);
  await refund(orders[1].id);
  expect(await cohort.roster("q=early@")).toMatchObject([
    { status: "withdrawn", refund: "refunded", paidCents: 299_000 },
  ]);
  const { text } = await admin.send("GET", `candidates/${candidateId}/history`);
  expect(text.match(/(Paid|Refund of) \$[\d,.]+/g)?.sort()).toEqual(["Paid $2,997.00", "Refund of $7.00"]);
});

test("tuition that was paid before there was a record counts towards overpaying", async () => {
  const email = "before@example.com";
  const alerts = async () => (await mails("admin@example.com", /was not expected/)).length;
  await payByLink(email);
  await apply(school, email);
  const before = await alerts();
  await payByLink(email);
  expect(await alerts()).toBe(before + 1);
});

test("an export of purchase links is audited", async () => {
  await admin.send("GET", "purchase-links/export");
  expect(await school.sql("select from audit_log where action = 'purchase_links.exported'")).toHaveLength(1);
});

test("an export of purchase links leaves out those that are newer than the request", async () => {
  const make = (email: string) => admin.ok("POST", "purchase-links", { email, course: "Cyber" });
  await make("older@listed.example");
  await later(60_000, () => make("newer@listed.example"));
  const { text } = await admin.send("GET", "purchase-links/export?q=listed.example");
  expect(text.match(/\w+@listed/g)).toEqual(["older@listed"]);
});

test("a dispute that is lost is booked as a refund once, and one that is won changes nothing", async () => {
  const { id } = await paidOrder("disputed@example.com");
  const [order] = await school.sql("select * from orders where id = $1", id);
  const closed = (status: string) => ({
    id: `evt_${status}`,
    object: "event",
    type: "charge.dispute.closed",
    data: {
      object: { id: `dp_${status}`, status, amount: order.amount_cents, payment_intent: order.payment_reference },
    },
  });
  await deliver([closed("won"), closed("lost"), closed("lost")]);
  expect(
    await school.sql("select amount_cents, state from refunds where order_id = $1 and state <> 'failed'", id),
  ).toEqual([{ amount_cents: order.amount_cents, state: "succeeded" }]);
  expect(await mails("admin@example.com", /taken back/)).toHaveLength(1);
});
