import { expect, test } from "vitest";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import { DAY_MS } from "~/platform/durations";
import { noonOf } from "~/platform/zoned-time";
import { inDays, openProgram } from "~tests/support/admission-steps";
import { cohortRequest } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

const subjects = async ({ email }) => (await school.mailTo(email)).map(({ subject }) => subject);

const AGREEMENT = "I, {first} {last}, will come to {program}.\n\nŁódź <b>&</b>";

const { apply, setPlan } = await openProgram(admin, "Signed", { offerDays: 7, agreement: AGREEMENT });

const accept = async (one, signature = "Sam Ōkoro") =>
  one.visitor.send("POST", `${one.page}/acceptance`, {
    digest: (await one.status()).offer?.digest ?? "",
    signedName: signature,
  });

async function textOf(bytes: Buffer) {
  const { getDocument } = await import("pdfjs-dist/legacy/build/pdf.mjs");
  const page = await (await getDocument({ data: new Uint8Array(bytes) }).promise).getPage(1);
  return (await page.getTextContent()).items.map(({ str }) => str).join(" ");
}

test("signing keeps the exact text, name and time, in one PDF for both sides", async () => {
  const sam = await apply();
  await sam.decide("admitted");
  const { offer } = await sam.status();
  expect(offer).toMatchObject({
    lastDay: inDays(7),
    agreement: "I, Sam Okoro, will come to Signed course.\n\nŁódź <b>&</b>",
  });
  expect((await accept(sam, " ")).status).toBe(400);
  expect(
    (await sam.visitor.send("POST", `${sam.page}/acceptance`, { digest: "stale", signedName: "Sam" })).status,
  ).toBe(409);
  expect((await Promise.all([accept(sam), accept(sam)])).map(({ status }) => status)).toEqual([200, 200]);
  expect((await subjects(sam)).filter((subject) => subject.includes("confirmed"))).toHaveLength(1);

  await setPlan({ offerDays: 7, agreement: "Something else." });
  const { id, acceptedAt } = (await sam.progress()).offer;
  const { bytes } = await sam.visitor.send("GET", `${sam.page}/agreement`);
  expect((await admin.send("GET", `seat-acceptances/${id}/agreement`)).bytes).toEqual(bytes);
  const text = await textOf(bytes);
  for (const part of ["I, Sam Okoro, will come to Signed course.", "Łódź <b>&</b>", "Sam Ōkoro", acceptedAt])
    expect(text).toContain(part);
  await later(30 * DAY_MS, () => school.runChores());
  expect((await sam.status()).state).toBe("admitted");
});

test("a seat that is not accepted goes to the reserve list, after two reminders", async () => {
  const small = await openProgram(admin, "Small", { offerDays: 7 }, { capacity: 1 });
  const [first, second] = [await small.apply(), await small.apply()];
  for (const one of [first, second]) await one.decide("admitted");
  const states = async () => [(await first.status()).state, (await second.status()).state];
  const noonIn = (days: number) => +noonOf(inDays(days), DEFAULT_TIME_ZONE) - Date.now();
  for (const days of [1, 4, 4, 7]) await later(noonIn(days), () => school.runChores());
  expect(await states()).toEqual(["offered", "reserved"]);
  expect((await subjects(first)).filter((subject) => subject.startsWith("Please accept"))).toHaveLength(2);

  await later(noonIn(8), () => school.runChores());
  expect(await states()).toEqual(["lapsed", "offered"]);
  expect((await second.status()).offer.lastDay).toBe(inDays(15));
  expect((await accept(first)).status).toBe(409);
  expect((await accept(second)).status).toBe(200);
});

test("after a stoppage nobody loses a seat without a reminder", async () => {
  const sam = await apply();
  await sam.decide("admitted");
  await later(12 * DAY_MS, () => school.runChores());
  expect((await sam.status()).offer.lastDay > inDays(11)).toBe(true);
  await later(15 * DAY_MS, () => school.runChores());
  expect((await sam.status()).state).toBe("lapsed");
});

test("whoever has paid, or was not told, does not lapse", async () => {
  const [payer, untold] = [await apply(), await apply()];
  await payer.decide("admitted");
  await admin.ok("POST", "orders", { email: payer.email, course: "Signed", amountCents: 1000, method: "transfer" });
  await untold.decide("admitted", { silent: true });
  for (const one of [payer, untold])
    expect(await one.status()).toMatchObject({ state: "offered", offer: { lastDay: null } });
});

test("staff set and move the last day, within what the cohort allows, or record a yes", async () => {
  const sam = await apply();
  for (const lastDay of [inDays(-1), inDays(40)])
    await expect(sam.decide("admitted", { lastDay })).rejects.toThrow("lastDay");
  await sam.decide("admitted", { lastDay: inDays(2) });
  const path = `seat-acceptances/${(await sam.progress()).offer.id}`;
  await admin.ok("PUT", `${path}/last-day`, { lastDay: inDays(20) });
  expect((await sam.standing()).step).toMatchObject({ id: "offer", lastDay: inDays(20) });
  await admin.ok("POST", path);
  expect([(await sam.status()).state, (await sam.standing()).step]).toEqual(["admitted", null]);
});

test("a change of mind ends the offer, and a new admission makes a new one", async () => {
  const sam = await apply();
  await sam.decide("admitted");
  await accept(sam);
  await sam.decide("held");
  expect((await sam.status()).state).toBe("held");
  await sam.decide("admitted");
  expect(await sam.status()).toMatchObject({ state: "offered", hasSigned: true });
  await sam.visitor.ok("POST", `${sam.page}/decline`);
  expect((await sam.status()).state).toBe("declined");
});

test("the mailed link to the seat accepts it too", async () => {
  const sam = await apply();
  await sam.decide("admitted");
  const send = async (body) =>
    (await sam.visitor.send("POST", `seat-offers/${await school.token(sam.email, "seat")}/accept`, body)).status;
  expect([await send({}), await send({ signedName: "Sam Okoro" }), await send({})]).toEqual([400, 200, 200]);
  expect((await sam.progress()).signed).toMatchObject([{ name: "Sam Okoro" }]);
});

test("a payment that came first counts, and an undone withdrawal brings the offer back", async () => {
  const sam = await apply();
  await admin.ok("POST", "orders", { email: sam.email, course: "Signed", amountCents: 1000, method: "transfer" });
  await sam.decide("admitted");
  const [{ id }] = (await admin.ok("GET", `candidates/${sam.candidateId}/enrolments`)).items;
  await admin.ok("POST", "enrolment-endings", { enrolmentIds: [id], status: "withdrawn" });
  await admin.ok("DELETE", `enrolments/${id}/ending`);
  expect(await sam.status()).toMatchObject({ state: "offered", offer: { lastDay: null } });
});

test("the last day follows a move and a changed first day, and the old tab cannot accept the new cohort", async () => {
  const sam = await apply();
  await sam.decide("admitted");
  const { digest } = (await sam.status()).offer;
  const soon = cohortRequest("Signed soon", { course: "Signed", startsOn: inDays(5), endsOn: inDays(50) });
  const { id: cohortId } = await admin.ok("POST", "cohorts", soon);
  await sam.decide("admitted", { cohortId });
  expect((await sam.status()).offer.lastDay).toBe(inDays(4));
  await admin.ok("PUT", `cohorts/${cohortId}`, { ...soon, startsOn: inDays(3) });
  expect((await sam.status()).offer.lastDay).toBe(inDays(2));
  expect((await sam.visitor.send("POST", `${sam.page}/acceptance`, { digest, signedName: "Sam" })).status).toBe(409);
});
