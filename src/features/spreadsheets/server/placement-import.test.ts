import { expect, test } from "vitest";
import { readAmount } from "~/platform/sheet-values";
import { ledgerOf } from "~tests/support/ledger";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo");
const admin = await school.as("admin");
const { cohort, person, seat, event } = ledgerOf(school);
const cohortId = await cohort("Imported", "2018-10-01", "2018-10-08", "2019-01-01");
for (const name of ["Ana", "Ben", "Cy", "Di"]) {
  const id = await person(name);
  await seat(id, cohortId, "graduated", "2019-01-01T17:00Z", true);
  await event(id, "graduated", "2019-01-01T17:00Z", { cohortId });
}

function upload(sheet: string, dryRun = false) {
  const form = new FormData();
  form.set("file", new File([sheet], "jobs.csv"));
  if (dryRun) form.set("dryRun", "true");
  return admin.ok("POST", "placements/import", form);
}

const people = async () => (await admin.ok("GET", `reports/outcomes/people?cohortId=${cohortId}`)).items;
const outcomes = async () => (await people()).map(({ outcome }) => outcome);

const HEADER = "Email,Company,Job title,Employment type,In field,Start date,Salary (USD),End date,Still seeking";
const SHEET = `${HEADER}
ana@example.com,Acme,Developer,Full-time,yes,2/14/2019,"$72,000",,
ben@example.com,Initech,Tester,FT,yes,2/1/2019,60k,3/1/2019,
ben@example.com,Corner Cafe,Barista,part time,no,4/1/2019,,,
cy@example.com,,,,,,,,yes
di@example.com,,,,,,,,`;

test("one bad row stops everything, and each is named", async () => {
  const { imported, errors } = await upload(`${SHEET}
nobody@example.com,Acme,,FT,yes,2019-02-01,,,
di@example.com,Acme,,FT,,2019-02-01,,,
di@example.com,Globex,,FT,yes,2019-02-01,25/hr,,
di@example.com,Hooli,,FT,yes,2019-02-01,,2019-01-31,
ana@example.com,ACME,Developer,FT,yes,2019-02-14,80000,,`);
  expect([imported, ...errors.map(({ row, message }) => `${row} ${message}`)]).toEqual([
    false,
    "7 Nobody on record has the address nobody@example.com.",
    "8 Say whether the job is in the field: yes or no.",
    expect.stringContaining("9 Yearly base pay “25/hr”"),
    "10 A job cannot end before its start date, Feb 1, 2019.",
    expect.stringContaining("11 Row 2 has the same person"),
  ]);
  expect(await upload(SHEET, true)).toMatchObject({ imported: false, created: 4, unchanged: 1, errors: [] });
  expect(await outcomes()).toEqual(["unknown", "unknown", "unknown", "unknown"]);
});

test("a sheet imports once however often it is sent, and an empty cell changes nothing", async () => {
  const reports = await Promise.all([upload(SHEET), upload(SHEET)]);
  expect(reports.map(({ created }) => created).sort()).toEqual([0, 4]);
  expect(await outcomes()).toEqual(["full_time", "out_of_field", "seeking", "unknown"]);
  // Ben's job in the field ended, but he was hired.
  expect((await admin.ok("GET", `reports/funnel?cohortId=${cohortId}`)).stages.at(-1).reached.numerator).toBe(2);
  expect((await school.recordOf("ana@example.com")).stage).toBe("hired");

  const correction = "email;employer;start date;type\nana@example.com;acme;14.02.2019;contract";
  expect(await upload(correction)).toMatchObject({ imported: true, created: 0, updated: 1 });
  expect((await people())[0].jobs).toMatchObject([
    { employerName: "Acme", employmentType: "contract", yearlyPayCents: 72_000_00, source: "import" },
  ]);
});

test.each([
  ["$72,000.50", 72_000.5],
  ["72.000,00", 72_000],
  ["72 000 USD", 72_000],
  ["72.5K", 72_500],
  ["7.2E+04", 72_000],
  ["€72,000", undefined],
  ["60000-70000", undefined],
  ["7,20,00", undefined],
])("%s is read as %s dollars", (cell, dollars) => {
  expect(readAmount(cell, "USD")).toBe(dollars);
});

test("one column may hold pay by the hour and by the year, and an amount that could be neither is asked about", async () => {
  const sheet = (wages: string[]) =>
    ["Email,Company,Job title,FT/PT,In field,Start date,Wage,Hours"]
      .concat(wages.map((wage, at) => `di@example.com,Mixed ${at},Clerk,PT,no,2020-0${at + 1}-01,"${wage}",20`))
      .join("\n");
  expect((await upload(sheet(["3200", "22", "23", "24", "25"]), true)).errors).toMatchObject([
    { message: expect.stringContaining("an hour or a year") },
  ]);
  expect((await upload(sheet(["$22/hr", "$48,000", "19.50", "52k", "9000 a year"]))).errors).toEqual([]);
  const stored = await school.sql(
    "select hourly_pay_cents::int as hour, yearly_pay_cents::int as year from placements where employer_name like 'Mixed%' order by starts_on",
  );
  expect(stored.map(({ hour, year }) => hour ?? year)).toEqual([2200, 4_800_000, 1950, 5_200_000, 900_000]);
});

test("an outside id beside “still seeking” is not taken for a job", async () => {
  const id = await person("Eve");
  await seat(id, cohortId, "graduated", "2019-01-01T17:00Z", true);
  await school.sql("update candidates set external_id = 'G-7' where id = $1", id);
  expect(await upload("Outside id,Still seeking\nG-7,yes")).toMatchObject({ created: 1, errors: [] });
});
