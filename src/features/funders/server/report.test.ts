import { readXlsx } from "hucre/xlsx";
import { expect, test } from "vitest";
import { FUNDER_GROUPS } from "~/features/funders/labels";
import { quarterEnd, quarterStart } from "~/features/funders/quarters";
import { grantRequest, mergeInto, openGrant, reportOn, sheetOf, springCohort } from "~tests/support/funders";
import { ledgerOf } from "~tests/support/ledger";
import { openSchool } from "~tests/support/school";
import { hire, idOf } from "~tests/support/staff";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const { cohortId, summer, leaver, job } = await springCohort(school, "Spring");
const [{ programme_id: programmeId }] = await school.sql("select programme_id from cohorts where id = $1", cohortId);

// The school is in New York. Unless it says otherwise, each leaves at 11:59 PM on March 31, when it is April in UTC.
const ada = await leaver("Ada");
await job(ada, "2019-09-30", { pay: 36_800 }); // The quarter's last day: 36,800 / 4 / 92 = 100.
const bo = await leaver("Bo", "graduated", "2019-04-01T04:00Z"); // A minute later, and so a quarter later.
await job(bo, "2019-05-01", { pay: 73_600, ending: "ended", endedOn: "2019-10-01" }); // His quarter's first day: 200.
const cat = await leaver("Cat", "withdrawn", "2019-02-15T17:00Z");
await job(cat, "2019-03-01", { pay: 40_000, inField: false });
await job(await leaver("Dev", "not_completed"), "2019-10-01"); // A day late.
await job(await leaver("Eli"), "2019-04-01", { ending: "ended", endedOn: "2019-06-30" }); // A day early.
const fay = await leaver("Fay");
await job(fay, "2019-07-01", { ending: "never_started", endedOn: "2019-08-01" });
await leaver("Gus", "deferred", "2019-02-01T17:00Z");
await leaver("Hal", "withdrawn", "2019-01-07T04:59Z"); // The evening before the first day.
await leaver("Ivy", "released", "2019-02-01T17:00Z");
await admin.ok("PUT", `candidates/${await leaver("Jo")}/follow-ups`, { cohortId, day: 180, answer: "seeking" }); // September 27.

const between = (from: string, to: string, more = {}) => reportOn(admin, { cohortId, from, to, ...more });
const pair = ({ numerator, denominator }) => [numerator, denominator];
const WINTER = { from: "2019-01-01", to: "2019-03-31" };

test("quarters are the calendar's", () => {
  expect([quarterStart("2026-06-01", 2), quarterEnd(quarterStart("2026-06-01", 4))]).toEqual([
    "2026-10-01",
    "2027-06-30",
  ]);
  expect([quarterStart("2026-03-31"), quarterStart("2026-01-01", -1)]).toEqual(["2026-01-01", "2025-10-01"]);
});

test.each([
  ["2018-10-01", "2019-01-06", [0, 0, 0], [0, 0], [0, 0], null],
  ["2019-01-01", "2019-03-31", [8, 6, 4], [0, 0], [0, 0], null],
  ["2019-04-01", "2019-06-30", [1, 1, 1], [0, 0], [0, 0], null],
  ["2019-07-01", "2019-09-29", [0, 0, 0], [0, 0], [0, 0], null],
  ["2019-07-01", "2019-09-30", [0, 0, 0], [2, 6], [0, 0], 5050_00],
  ["2019-10-01", "2019-12-31", [0, 0, 0], [1, 1], [0, 0], 200_00],
  ["2020-01-01", "2020-03-31", [0, 0, 0], [0, 0], [3, 6], null],
  ["2020-04-01", "2020-06-30", [0, 0, 0], [0, 0], [0, 1], null],
  ["2019-01-01", "2020-12-31", [8, 7, 5], [3, 7], [3, 7], 200_00],
])("from %s to %s it agrees with the count by hand", async (from, to, ...expected) => {
  const { served, exited, completed, employedQ2, employedQ4, medianEarningsCents } = await between(from, to);
  expect([[served, exited, completed], pair(employedQ2), pair(employedQ4), medianEarningsCents]).toEqual(expected);
});

test("each figure opens to exactly its people, and the follow-up spares Jo", async () => {
  const named = {};
  for (const group of Object.keys(FUNDER_GROUPS)) {
    const { items } = await reportOn(admin, { ...summer, from: "2019-01-01", group }, "/people");
    named[group] = items.map(({ person }) => person.name.split(" ")[0]).join(" ");
  }
  const [served, exited] = ["Ada Bo Cat Dev Eli Fay Gus Jo", "Ada Bo Cat Dev Eli Fay Jo"];
  expect(named).toEqual({
    ...{ served, exited, in_training: served, credential_due: exited, completed: "Ada Bo Eli Fay Jo" },
    ...{ due_q2: "Ada Cat Dev Eli Fay Jo", earnings: "Ada Cat", unknown_q2: "Dev Eli Fay", unproven: "Ada Cat" },
    ...{ attended: "", due_q4: "", unknown_q4: "", excluded: "" },
  });
  expect((await reportOn(admin, summer)).gaps).toMatchObject({ unknownQ2: 3, unprovenJobs: 2, toAsk: 5 });
});

test("hours, gains and credentials go by the school's days", async () => {
  for (const [start, status, missed] of [
    ["2019-04-01T00:00Z", "late", 30],
    ["2019-02-01T15:00Z", "absent", null],
    ["2019-02-02T15:00Z", "excused", null],
  ])
    await school.sql(
      `with session as (insert into cohort_events (cohort_id, kind, title, start, "end") values ($1, 'lecture', 'Class', $2, $2::timestamptz + '2 hours') returning id)
      insert into attendance_marks (event_id, candidate_id, status, minutes_missed, via) select id, $3, $4, $5, 'import' from session`,
      ...[cohortId, start, ada, status, missed],
    );
  for (const [id, earnedOn, confirmedAt] of [
    [ada, "2020-03-31", "now"],
    [fay, "2020-04-01", "now"],
    [cat, "2019-02-15", "now"],
    [bo, "2019-02-01", null],
  ])
    await school.sql(
      "insert into outside_credentials (candidate_id, name, earned_on, confirmed_at) values ($1, 'A+', $2, $3)",
      id,
      earnedOn,
      confirmedAt,
    );
  const gus = (await school.recordOf("gus@example.com")).id;
  for (const [id, value] of [
    [gus, 70],
    [bo, 69],
  ])
    await school.sql(
      `insert into grades (candidate_id, measure_id, value, recorded_at) select $1, id, $2, '2019-01-20' from measures where programme_id = $3 and kind = 'skill' limit 1`,
      ...[id, value, programmeId],
    );
  const winter = await between(WINTER.from, WINTER.to);
  // Four graduations, Cat's credential and Gus's grade. Ada's credential came on the last day of her year.
  expect([winter.hoursAttended, pair(winter.skillGains), pair(winter.credentials)]).toEqual([1.5, [6, 8], [2, 6]]);
  expect((await between("2019-04-01", "2019-06-30")).hoursAttended).toBe(0);
});

test("somebody who moves is served once, and has not exited", async () => {
  const ledger = ledgerOf(school);
  const [from, to] = [
    await ledger.cohort("From", "2017-01-02", "2017-01-09", "2099-01-01"),
    await ledger.cohort("To", "2017-06-01", "2017-06-08", "2099-01-01"),
  ];
  const seat = await ledger.seat(await ledger.person("Mover"), from, "enrolled", null, true);
  const { grantId } = await openGrant(admin, "Moving", { startsOn: "2017-01-01", endsOn: "2099-01-01" });
  await admin.ok("POST", `grants/${grantId}/charges`, { ids: [seat] });
  await admin.ok("POST", `enrolments/${seat}/move`, { cohortId: to });
  for (const filters of [{}, { to: "2017-01-02" }, { cohortId: to }])
    expect(await reportOn(admin, { grantId, ...filters })).toMatchObject({ served: 1, exited: 0 });
});

test("an exclusion leaves the rates but not the counts, and its reason takes the grant", async () => {
  const path = `candidates/${fay}/exclusions/${programmeId}`;
  await admin.ok("PUT", path, { reason: "medical" });
  expect(await between("2019-01-01", "2019-09-30")).toMatchObject({
    exited: 7,
    excluded: 1,
    employedQ2: { denominator: 5 },
  });
  const other = await hire(school, admin, { role: "admin" });
  const reason = async () => (await reportOn(other, { cohortId, group: "excluded" }, "/people")).items[0].exclusion;
  expect(await reason()).toBeNull();
  await admin.ok("POST", "self-identification-grants", {
    userId: await idOf(other),
    reason: "Reporting to funders",
  });
  expect(await reason()).toBe("medical");
  await admin.ok("DELETE", path);
  expect(pair((await reportOn(admin, summer)).employedQ2)).toEqual([2, 6]);
});

test("a grant counts whom it is charged for, once, through a sheet, a merge and an erasure", async () => {
  const spring = await springCohort(school, "Charged");
  const [kim, twin, lou] = [await spring.leaver("Kim"), await spring.leaver("Kimberly"), await spring.leaver("Lou")];
  await spring.leaver("Max", "withdrawn", "2019-01-07T04:59Z"); // He never began, and so cannot be charged.
  const { grantId, funderId } = await openGrant(admin, "First Steps", { served: 2 });
  const served = async () => (await reportOn(admin, { grantId })).served;
  const send = (rows: string) => admin.ok("POST", "grant-charges/import", sheetOf(`Email,Grant\n${rows}`));
  expect(await send("kim@example.com,first steps\nlou@example.com,Unheard of")).toMatchObject({
    blocked: true,
    errors: [{ row: 3 }],
  });
  expect(await served()).toBe(0);
  expect(await send("kim@example.com,first steps")).toMatchObject({ created: 1 });
  expect(await send("KIM@example.com,First Steps")).toMatchObject({ unchanged: 1 });
  const charge = () => admin.ok("POST", `grants/${grantId}/charges`, { cohortId: spring.cohortId });
  expect((await Promise.all([charge(), charge()])).map(({ count }) => count).sort()).toEqual([0, 2]);
  await mergeInto(admin, kim, twin);
  await admin.ok("DELETE", `candidates/${lou}`);
  expect(await served()).toBe(2);
  const { items } = await admin.ok("GET", `grants/${grantId}/charges?charged=true`);
  await admin.ok("POST", `grants/${grantId}/charges/removal`, { ids: items.map(({ id }) => id) });
  expect(await served()).toBe(1);
  expect((await admin.send("POST", "grants", grantRequest(funderId, "FIRST steps"))).status).toBe(409);
  expect((await admin.send("DELETE", `funders/${funderId}`)).status).toBe(409);
});

test("help that two grants pay for is shared between them, and brings its person in", async () => {
  const [{ id }] = await school.sql(
    "insert into help_given (candidate_id, programme_id, kind, cost_cents, given_on) values ($1, $2, 'other', 9000, '2019-02-01') returning id",
    ...[ada, programmeId],
  );
  const grants = [await openGrant(admin, "Fares"), await openGrant(admin, "Laptops")];
  for (const { grantId } of grants) await admin.ok("POST", `grants/${grantId}/charges`, { kind: "help", ids: [id] });
  expect(await reportOn(admin, { grantId: grants[0].grantId })).toMatchObject({
    served: 1,
    grant: { helpCents: 4500 },
  });
  const late = await openGrant(admin, "Late", { startsOn: "2019-02-02" });
  expect((await admin.send("POST", `grants/${late.grantId}/charges`, { kind: "help", ids: [id] })).status).toBe(409);
});

test("a sent report stays as it was, shows what changed, and names nobody on its link", async () => {
  const { grantId, funderId } = await openGrant(admin, "Frozen", { employedQ2: 30 });
  await admin.ok("POST", `grants/${grantId}/charges`, { cohortId });
  const filters = { ...summer, grantId };
  const { version } = await reportOn(admin, filters);
  const send = () => admin.send("POST", "sent-reports", { ...filters, version });
  const [{ id }, again] = (await Promise.all([send(), send()])).map(({ text }) => JSON.parse(text));
  expect(again.id).toBe(id);
  await admin.ok("PUT", `funders/${funderId}/link`, { enabled: true });
  const link = `funder-links/${(await admin.ok("GET", "funders")).items
    .find((one) => one.id === funderId)
    .url.split("/")
    .at(-1)}`;
  const file = (format: string, of = id) => school.visitor().send("GET", `${link}/${of}/${format}`);
  const pdf = (await file("pdf")).bytes;
  expect(Buffer.from(pdf).toString("latin1", 0, 5)).toBe("%PDF-");
  const { sheets } = await readXlsx((await file("xlsx")).bytes);
  expect(sheets[0].rows.map((row) => row.slice(0, 5))).toContainEqual([
    "Employed in the second quarter",
    33.33,
    30,
    2,
    6,
  ]);
  expect(JSON.stringify(sheets)).toMatch(/Withheld: 2 of 2/);
  expect(JSON.stringify(sheets)).not.toMatch(/Tester|5050|5,050/);

  const added = await job(fay, "2019-08-01");
  const sent = await admin.ok("GET", `sent-reports/${id}`);
  expect([pair(sent.figures.employedQ2), pair(sent.now.employedQ2)]).toEqual([
    [2, 6],
    [3, 6],
  ]);
  expect([(await file("pdf")).bytes, (await send()).status]).toEqual([pdf, 409]);
  await admin.ok("DELETE", `placements/${added}`);

  const others = (await admin.ok("GET", "sent-reports")).items.find((one) => one.id !== id);
  expect([(await file("pdf", others.id)).status, (await admin.send("DELETE", `grants/${grantId}`)).status]).toEqual([
    404, 409,
  ]);
  await admin.ok("DELETE", `sent-reports/${id}`);
  expect([(await file("pdf")).status, (await school.visitor().ok("GET", link)).reports]).toEqual([404, []]);
  await admin.ok("PUT", `funders/${funderId}/link`, { enabled: false });
  expect((await school.visitor().send("GET", link)).status).toBe(404);
});

test("groups, the participant file and the import of answers take the grant, and small groups are masked", async () => {
  const spring = await springCohort(school, "Groups");
  const people = Array.from({ length: 13 }, (_, index) => `member${index}`);
  for (const name of people) await spring.leaver(name);
  const visitor = await hire(school, admin, { role: "admin" });
  const answers = sheetOf(
    `Email,Gender\n${people.map((name, index) => `${name}@example.com,${index < 6 ? "Female" : index < 11 ? "male" : "Declined"}`).join("\n")}`,
  );
  const query = `cohortId=${spring.cohortId}`;
  const calls = async () => [
    await visitor.send("POST", "self-identification/import", answers),
    await visitor.send("GET", `reports/funder?${query}&byGroup=true`),
    await visitor.send("GET", `reports/funder/participants/export?${query}`),
    await visitor.send("POST", "sent-reports", { ...WINTER, cohortId: spring.cohortId, byGroup: true }),
  ];
  expect((await calls()).map(({ status }) => status)).toEqual([403, 403, 403, 403]);
  const userId = await idOf(visitor);
  await admin.ok("POST", "self-identification-grants", { userId, reason: "Reporting to funders" });
  const [imported, report, file, sent] = await calls();
  expect([JSON.parse(imported.text).created, sent.status]).toEqual([13, 200]);
  const frozen = `sent-reports/${JSON.parse(sent.text).id}`;
  expect([(await admin.ok("GET", frozen)).figures.groups, (await admin.send("GET", `${frozen}/pdf`)).status]).toEqual([
    [],
    403,
  ]);
  // The two who declined are masked, and the five men with them, or 13 - 6 - 5 would tell.
  const shown = JSON.parse(report.text).groups.filter(({ served }) => served !== null);
  expect(shown).toMatchObject([{ trait: "Gender", group: "Female", served: 6, completed: { numerator: 6 } }]);
  expect(file.text).toMatch(/member0@example.com.*Female/);
  expect(
    await school.sql("select from audit_log where actor_id = $1 and action like 'self_identification.%read'", userId),
  ).toHaveLength(4);
});

test("a job that a merge leaves twice earns once, and a credential outlasts a deferral", async () => {
  const spring = await springCohort(school, "Twice");
  const [kept, twin] = [await spring.leaver("Uma"), await spring.leaver("Umi")];
  for (const id of [kept, twin]) await spring.job(id, "2019-05-01", { pay: 40_000 });
  await mergeInto(admin, kept, twin);
  expect((await reportOn(admin, spring.summer)).medianEarningsCents).toBe(10_000_00);
  const ledger = ledgerOf(school);
  await ledger.seat(
    kept,
    await ledger.cohort("Before", "2018-09-03", "2018-09-10", "2018-11-30"),
    "deferred",
    "2018-11-01T12:00Z",
    true,
  );
  await school.sql(
    "insert into outside_credentials (candidate_id, name, earned_on, confirmed_at) values ($1, 'A+', '2018-10-01', now())",
    kept,
  );
  expect(pair((await reportOn(admin, { ...WINTER, cohortId: spring.cohortId })).credentials)).toEqual([1, 1]);
});

test("a scholarship is charged by a sheet, and counts only while it stands", async () => {
  const [{ id }] = await school.sql(
    `insert into ledger_entries (candidate_id, programme_id, kind, owed_cents, cash_cents, "on", booked_on)
    values ($1, $2, 'scholarship', -50000, 0, '2019-01-10', '2019-01-10') returning id`,
    ...[bo, programmeId],
  );
  const { grantId } = await openGrant(admin, "Tuition Aid");
  const sheet = sheetOf("Email,Grant,What\nbo@example.com,Tuition Aid,Scholarship");
  expect(await admin.ok("POST", "grant-charges/import", sheet)).toMatchObject({ created: 1 });
  expect(await reportOn(admin, { grantId })).toMatchObject({ served: 1, grant: { scholarshipCents: 50_000 } });
  await school.sql(
    `insert into ledger_entries (candidate_id, programme_id, kind, owed_cents, cash_cents, "on", booked_on, reverses)
    values ($1, $2, 'scholarship', 50000, 0, '2019-01-11', '2019-01-11', $3)`,
    ...[bo, programmeId, id],
  );
  expect(await reportOn(admin, { grantId })).toMatchObject({ served: 0, grant: { scholarshipCents: 0 } });
});
