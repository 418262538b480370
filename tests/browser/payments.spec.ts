import { expect } from "@playwright/test";
import { DAY_MS } from "~/platform/durations";
import { dateIn } from "~/platform/time";
import {
  expectAccessible,
  expectFieldError,
  field,
  fill,
  follow,
  open,
  press,
  signedInPage,
  test,
} from "~tests/support/browser";
import { startStripe, stripeJs } from "~tests/support/stripe";
import { Visitor } from "~tests/support/visitor";

let stripe: Awaited<ReturnType<typeof startStripe>>;
let app: { url: string; stop(): Promise<unknown> };
let admin: Visitor;

test.beforeAll(async ({ demo }) => {
  stripe = await startStripe();
  app = await demo.startSibling(stripe.settings);
  admin = await new Visitor(app.url).signIn("admin@example.com");
});

test.afterAll(() => app.stop().finally(stripe.stop));

const heading = (page) => page.getByRole("heading", { level: 1 });

async function buyerAt(newPage, email: string, options = {}) {
  const page = await newPage(options);
  await open(page, (await admin.ok("POST", "purchase-links", { email, course: "Cyber" })).url);
  return page;
}

test("a buyer backs out, is declined, pays, and sees confirming until the webhook comes; an admin refunds part", async ({
  newPage,
}) => {
  const office = await signedInPage(newPage, `${app.url}/admin/payments/links`, admin);
  await press(office, "Make a purchase link");
  await fill(office, {
    "The candidate's email": "buyer@example.com",
    Program: "Cybersecurity, $3,997.00",
    "Scholarship in $ (optional)": "1,000",
  });
  await press(office, "Make the link");
  await expect(office.getByRole("alert")).toHaveText("Nobody is on record under this address.");
  await field(office, "Go ahead all the same").check();
  await press(office, "Make the link");
  await expect(office.getByRole("dialog")).toContainText("has been mailed to them");
  const url = await field(office, "Purchase link").inputValue();
  expect(url).toContain(await admin.mailedPath("buyer@example.com", "purchase"));

  const page = await newPage();
  await open(page, url);
  await expect(page.getByRole("main")).toContainText(/Cybersecurity x1\$3,997\.00.*Total\$2,997\.00/);
  await press(page, "Continue to payment");
  await follow(page, "Back");
  await expect(page.getByText("Your transaction has failed. Please try again or contact support")).toBeVisible();
  await follow(page, "Return to checkout");
  await press(page, "Continue to payment");
  await expect(heading(page)).toHaveText("299700");
  await press(page, "Pay by declined");
  await expect(page.getByText("Your card was declined.")).toBeVisible();
  await press(page, "Pay by card");

  const returning = await newPage();
  await expect(heading(page)).toHaveText("Confirming your payment");
  await open(returning, url);
  await expect(heading(returning)).toHaveText("Confirming your payment");
  await expect(returning.getByRole("main").getByRole("button")).toHaveCount(0);
  await stripe.deliver(app.url);
  const [order] = (await admin.ok("GET", "orders?q=buyer@")).items;
  await expect(page.getByText(`We have received $2,997.00. Your order number is ${order.number},`)).toBeVisible();
  await expect(heading(returning)).toHaveText("This link is paid");
  await expectAccessible(page);
  await open(returning, url);
  await expect(heading(returning)).toHaveText("This link is paid");

  await open(office, `${app.url}/admin/payments?q=buyer@`);
  await press(office, `Refund order ${order.number}`);
  await fill(office, { "Amount in $": "3000" });
  await press(office, "Refund");
  await expectFieldError(office, "Amount in $", /to \$2,997\.00/);
  await fill(office, { "Amount in $": "497" });
  await press(office, "Refund");
  await expect(office.getByRole("main")).toContainText("Net$2,500.00");
  // The demo's own process has no Stripe keys, and may take the job first.
  await expect(async () => {
    await admin.ok("POST", "failed-jobs/retry", { kind: "send-refund" });
    expect(stripe.all("refund")).toMatchObject([{ amount: 49_700 }]);
  }).toPass();
});

test("a delayed payment, a wrong amount and an outage each say what is so", async ({ newPage }) => {
  const slow = await buyerAt(newPage, "slow@example.com");
  stripe.down = true;
  await press(slow, "Continue to payment");
  await expect(slow.getByRole("alert")).toContainText("this has charged nothing");
  stripe.down = false;
  await press(slow, "Continue to payment");
  await press(slow, "Pay by bank");
  await expect(heading(slow)).toHaveText("Confirming your payment");
  await stripe.deliver(app.url);
  await open(slow, slow.url());
  await expect(heading(slow)).toHaveText("Confirming your payment");
  stripe.finishDelayed(stripe.all("checkout.session").at(-1), true);
  await stripe.deliver(app.url);
  await expect(heading(slow)).toHaveText("Payment successful");

  const short = await buyerAt(newPage, "short@example.com");
  await press(short, "Continue to payment");
  await expect(heading(short)).toHaveText("399700");
  stripe.all("checkout.session").at(-1).amount_total = 100;
  await press(short, "Pay by card");
  await expect(heading(short)).toHaveText("Confirming your payment");
  await stripe.deliver(app.url);
  await expect(heading(short)).toHaveText("The school is checking your payment");
});

test("the fee is paid on our page, after an incomplete and a declined card, and the card never comes to us", async ({
  newPage,
}) => {
  const page = await newPage({ mayCall: "https://js.stripe.com/" });
  await page.route("https://js.stripe.com/**", (route) =>
    route.fulfill({ contentType: "text/javascript", body: stripeJs(stripe.url) }),
  );
  const sentToUs: string[] = [];
  page.on("request", (request) => request.url().startsWith(app.url) && sentToUs.push(request.postData() ?? ""));
  await open(page, `${app.url}/payment`);
  await fill(page, { Name: "Fay Payer", Email: "fay@example.com", "Card number": "4242" });
  await press(page, "Pay $25");
  await expect(page.getByRole("alert")).toHaveText("Your card number is incomplete.");
  await fill(page, { "Card number": "4000000000000002" });
  await press(page, "Pay $25");
  await expectFieldError(page, "Phone", /phone/i);
  await fill(page, { Phone: "(202) 555-0143" });
  await press(page, "Pay $25");
  await expect(page.getByRole("alert")).toHaveText("Your card was declined.");
  await expectAccessible(page);
  await fill(page, { "Card number": "4242424242424242" });
  await press(page, "Pay $25");
  await expect(heading(page)).toHaveText("Confirming your payment");
  await stripe.deliver(app.url);
  await expect(page.getByText("We have received $25.00.")).toBeVisible();
  await expect(page.getByRole("link", { name: "Make another payment" })).toBeVisible();
  expect(sentToUs.join()).toContain("Fay Payer");
  expect(sentToUs.join()).not.toMatch(/424242|00000002/);
  expect((await admin.send("GET", "/about")).headers.get("content-security-policy")).not.toContain("stripe");
});

test("without keys both pages show the price and say that cards are not taken", async ({ newPage, demoUrl }) => {
  const { id } = await admin.ok("POST", "purchase-links", { email: "nokeys@example.com", course: "FullStack" });
  const page = await newPage();
  for (const [path, price] of [
    [`/purchase/${id}`, "$3,997.00"],
    ["/payment", "$25.00"],
  ]) {
    await open(page, demoUrl + path);
    await expect(page.getByRole("main")).toContainText(price);
    await expect(page.getByRole("status")).toContainText(/Card payment is not set up.*write to/);
    await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
  }
  await open(page, `${demoUrl}/purchase/unknown`);
  await expect(heading(page)).toHaveText("Link Expired");
});

test("an admin narrows the orders to some days, and the student prints the receipt of one", async ({ newPage }) => {
  const payment = { email: "student@example.com", course: "FullStack", method: "transfer" };
  await admin.ok("POST", "orders", { ...payment, amountCents: 5000, paidOn: "2021-03-03" });
  const { id } = await admin.ok("POST", "orders", { ...payment, amountCents: 12_300, paidOn: "2021-03-04" });
  await admin.ok("POST", `orders/${id}/refunds`, { amountCents: 2300 });

  const office = await signedInPage(newPage, `${app.url}/admin/payments`, admin);
  await office.getByText("More filters").click();
  await fill(office, { "Paid on or after": "2021-03-04", "Paid on or before": "2021-03-04" });
  // The refund counts today, the day on which it was made.
  await expect(office.getByRole("main")).toContainText("Net$123.00");
  await expect(office.getByRole("link", { name: "Export CSV" })).toHaveAttribute(
    "href",
    /from=2021-03-04&to=2021-03-04/,
  );

  const student = await new Visitor(app.url).signIn(payment.email);
  const page = await signedInPage(newPage, `${app.url}/student_receipts`, student);
  await page.getByRole("row", { name: "$123.00" }).getByRole("link").click();
  await expect(heading(page)).toHaveText(/^Receipt for order \d+$/);
  await expect(page.getByRole("main")).toContainText(/student@example\.com.*Mar 4, 2021.*\$123\.00.*\$23\.00/);
  await expectAccessible(page);
  await expect(page.getByRole("button", { name: "Print" })).toBeVisible();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("navigation")).toHaveCount(0);
  await expect(page.getByRole("button")).toHaveCount(0);
});

test("a student reaches an open purchase link from their dashboard", async ({ newPage }) => {
  const terms = { email: "student@example.com", course: "Cyber", scholarshipCents: 99_700 };
  const { id, url } = await admin.ok("POST", "purchase-links", terms);
  const student = await new Visitor(app.url).signIn("student@example.com");
  const page = await signedInPage(newPage, `${app.url}/student_command_center`, student);
  if (page.url().endsWith("/student_info")) await press(page, "Continue");
  await expect(page.getByRole("region", { name: "Needs your attention" })).toContainText("$3,000.00 to pay.");
  await follow(page, "See the details and pay");
  await expect(page).toHaveURL(url);
  await admin.ok("DELETE", `purchase-links/${id}`);
});

test("Finance makes a plan and bills a sponsor, and the student pays more than is due from a phone", async ({
  newPage,
}) => {
  const student = await new Visitor(app.url).signIn("in-term@example.com");
  const { candidateId } = (await student.ok("GET", "/api/auth/session")).user;
  const { first, last } = await admin.ok("GET", `candidates/${candidateId}`);
  const finance = await new Visitor(app.url).signIn("finance@example.com");
  const office = await signedInPage(newPage, `${app.url}/admin/payments/invoices/new`, finance);
  const shut = office.getByRole("main").locator("details:not([open]) > summary");
  while (await shut.count()) await shut.first().click();
  await fill(office, { Sponsor: "Acme", [`For ${first} ${last} in $`]: "5,000" });
  await press(office, "Issue the invoice");
  await expectFieldError(office, `For ${first} ${last} in $`, /owes \$2,497\.00/);
  await fill(office, { [`For ${first} ${last} in $`]: "497" });
  await press(office, "Issue the invoice");
  await expect(office.getByRole("row", { name: /Acme/ })).toContainText("$497.00");

  await open(office, `${app.url}/admin/candidates/${candidateId}/payments`);
  await press(office, "Change the plan");
  await fill(office, {
    Plan: "One of their own",
    Installments: "4",
    "First installment (optional)": dateIn(new Date(Date.now() + 3 * DAY_MS), "America/New_York"),
  });
  await press(office, "Set the plan");
  await expect(office.getByRole("list", { name: "Payment plan" }).getByRole("listitem")).toHaveText(
    Array(4).fill(/\$500\.00/),
  );

  const phone = await signedInPage(newPage, `${app.url}/student_command_center`, student, {
    viewport: { width: 360, height: 740 },
  });
  await expect(phone.getByRole("region", { name: "Needs your attention" })).toContainText("$500.00 to pay by");
  await follow(phone, "See the details and pay");
  await phone.locator("body[data-hydrated]").waitFor();
  await expectAccessible(phone);
  await fill(phone, { "Amount in $": "750" });
  await press(phone, "Continue to payment");
  await press(phone, "Pay by card");
  await stripe.deliver(app.url);
  await expect(heading(phone)).toHaveText("Payment successful");
  await open(phone, `${app.url}/student_receipts`);
  await expect(phone.getByRole("main")).toContainText(/\$1,250\.00 to go.*Settled.*\$250\.00 left/);
  await expectAccessible(phone);
});
