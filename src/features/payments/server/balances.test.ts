import { afterAll, expect, test } from "vitest";
import { openCohort } from "~tests/support/classroom";
import { openSchool } from "~tests/support/school";
import { apply } from "~tests/support/steps";
import { startStripe } from "~tests/support/stripe";

const stripe = await startStripe();
afterAll(stripe.stop);
const school = await openSchool("demo", { ...stripe.settings, RATE_LIMITS: "off" });
const admin = await school.as("admin");
const cohort = await openCohort(school, admin, "Owing", -20);

async function admit(email: string) {
  await apply(school, email);
  const [queued] = (await admin.ok("GET", `admission-cases?q=${email}`)).items;
  await admin.ok("POST", "admission-decisions", { caseIds: [queued.id], outcome: "admitted" });
  const sale = { email, course: "FullStack", cohortId: cohort.id };
  return {
    sale,
    transfer: (amountCents: number) => admin.ok("POST", "orders", { ...sale, amountCents, method: "transfer" }),
    balance: async () => (await cohort.roster(`q=${email}`))[0].balanceCents,
  };
}

test("the roster shows what part payments leave, and a refund adds nothing to it", async () => {
  const { transfer, balance } = await admit("parts@example.com");
  const { id } = await transfer(150_000);
  expect(await balance()).toBe(249_700);
  await transfer(249_700);
  expect(await balance()).toBeNull();
  await admin.ok("POST", `orders/${id}/refunds`, { amountCents: 5000 });
  expect(await balance()).toBeNull();
});

test("a scholarship leaves no balance, in part or in full", async () => {
  const full = await admit("full@example.com");
  await full.transfer(0);
  const part = await admit("half@example.com");
  const { id } = await admin.ok("POST", "purchase-links", { ...part.sale, scholarshipCents: 100_000 });
  stripe.pay(stripe.sessionAt((await school.visitor().ok("POST", `purchases/${id}/checkout`)).url));
  await stripe.deliver(admin.baseUrl);
  expect([await full.balance(), await part.balance()]).toEqual([null, null]);
});

test("a link's scholarship holds when it is paid by transfer, in parts", async () => {
  const { sale, transfer, balance } = await admit("wire@example.com");
  await admin.ok("POST", "purchase-links", { ...sale, scholarshipCents: 100_000 });
  await admin.ok("PUT", "payment-instructions", { instructions: "Harbor Bank" });
  await transfer(100_000);
  expect(await balance()).toBe(199_700);
  const receipt = async () =>
    (await school.mailTo(sale.email)).find(({ subject }) => subject.startsWith("Receipt")).text;
  expect(await receipt()).toMatch(/Still to pay: \$1,997\.00\.\s+Harbor Bank/);
  const tooMuch = { ...sale, amountCents: 200_000, method: "transfer", careful: true };
  expect((await admin.send("POST", "orders", tooMuch)).body.message).toContain("the price is $2,997.00");
  await transfer(199_700);
  expect(await balance()).toBeNull();
  expect(await receipt()).not.toContain("Still to pay");
});

test("a revoked link's scholarship is gone, and one can be given with a payment", async () => {
  const { sale, transfer, balance } = await admit("later@example.com");
  const { id } = await admin.ok("POST", "purchase-links", { ...sale, scholarshipCents: 100_000 });
  await admin.ok("DELETE", `purchase-links/${id}`);
  await transfer(100_000);
  expect(await balance()).toBe(299_700);
  const second = { ...sale, amountCents: 100_000, method: "transfer" };
  const { body } = await admin.send("POST", "orders", { ...second, scholarshipCents: 400_000 });
  expect(body.fields).toEqual({ scholarshipCents: "This is more than the price, $3,997.00." });
  await admin.ok("POST", "orders", { ...second, scholarshipCents: 50_000 });
  expect(await balance()).toBe(149_700);
});

test("a purchase link shows how to pay without a card, until that is taken away", async () => {
  const { id } = await admin.ok("POST", "purchase-links", { email: "how@example.com", course: "Cyber" });
  const shown = async () => (await school.visitor().ok("GET", `purchases/${id}`)).instructions;
  await admin.ok("PUT", "payment-instructions", { instructions: "Harbor Bank\nAccount 123" });
  expect(await shown()).toBe("Harbor Bank\nAccount 123");
  await admin.ok("PUT", "payment-instructions", {});
  expect(await shown()).toBe("");
});

test("a student finds their own open links, and nobody else's", async () => {
  const student = await school.as("student");
  const due = async () => (await student.ok("GET", "me/purchase-links")).items;
  const before = await due();
  await admin.ok("POST", "purchase-links", { email: "other@example.com", course: "Cyber" });
  const { id } = await admin.ok("POST", "purchase-links", {
    email: "student@example.com",
    course: "Cyber",
    mail: true,
  });
  expect(await due()).toEqual([expect.objectContaining({ id, amountCents: 399_700 }), ...before]);
  expect(await school.mailTo("student@example.com")).toContainEqual(
    expect.objectContaining({ text: expect.stringMatching(/Hello .+,\s+Here is your link to pay for Cybersecurity/) }),
  );
  await admin.ok("DELETE", `purchase-links/${id}`);
  expect(await due()).toEqual(before);
});
