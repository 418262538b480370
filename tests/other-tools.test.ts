import { parse } from "csv-parse/sync";
import { readXlsx } from "hucre/xlsx";
import { expect, test } from "vitest";
import { mergeInto, sheetOf } from "~tests/support/funders";
import { formOf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { runChore } from "~tests/support/term";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

const send = (text: string, path = "candidates") => admin.ok("POST", `${path}/import`, sheetOf(text));
const find = async (externalId: string, list = "candidates") =>
  (await admin.ok("GET", `${list}?externalId=${externalId}`)).items;
const now = async () =>
  (await school.sql("select (clock_timestamp() + '1 ms') as at, pg_sleep(0.003)"))[0].at.toISOString();

test("an import matches people on their outside id, before their address", async () => {
  await send("First,Last,Email,External id\nAna,Uno,ana@example.com,007\nBen,Dos,ben@example.com,008");
  expect(await send("Outside id,Location\n007,Reno")).toMatchObject({ created: 0, updated: 1 });
  const moved = await send("Outside id,Email,Phone\n007,new@example.com,212 555 0101");
  expect([moved.created, moved.updated, moved.errors[0].message]).toEqual([
    0,
    1,
    expect.stringContaining("whose address stays"),
  ]);
  expect(await find("007")).toMatchObject([{ email: "ana@example.com", location: "Reno", externalId: "007" }]);
  for (const rows of ["007,ben@example.com,A,B", "009,,A,B", "010,c@example.com,A,B\n010,d@example.com,C,D"])
    expect(await send(`Outside id,Email,First,Last\n${rows}`)).toMatchObject({ blocked: true, errorCount: 1 });
  expect(await send("Outside id,Credential,Earned on\n008,A+,2020-01-01", "credentials")).toMatchObject({ created: 1 });
  expect(
    await send(
      "Outside id,Employer,Start date,Employment type,In field\n008,Acme,2020-01-01,Part-time,no",
      "placements",
    ),
  ).toMatchObject({ created: 1 });
  expect(await send((await admin.send("GET", "candidates/export?externalId=007")).text)).toMatchObject({
    unchanged: 1,
  });
  expect(JSON.stringify(await (await school.as("employer")).ok("GET", "candidates"))).not.toContain("externalId");
});

test("a person's id is theirs alone, follows a merge and goes with an erasure", async () => {
  const add = (email: string, externalId?: string) =>
    admin.send("POST", "candidates", formOf({ first: "Cy", last: "Tres", email, course: "Cyber", externalId }));
  const [kept, twin] = [await add("cy@example.com"), await add("cy2@example.com", "X-1")].map(
    ({ text }) => JSON.parse(text).id,
  );
  expect((await add("cy3@example.com", "X-1")).status).toBe(409);
  expect((await admin.send("PATCH", `candidates/${kept}`, { externalId: "X-1" })).status).toBe(409);
  await mergeInto(admin, kept, twin);
  await admin.ok("PATCH", `candidates/${kept}`, { location: "Reno" });
  expect(await find("X-1")).toMatchObject([{ id: kept }]);
  await admin.ok("DELETE", `candidates/${kept}`);
  expect(await school.sql("select from candidates where external_id = 'X-1'")).toEqual([]);
});

test("a company is found by its id, whatever it is called, and a script that knows of none keeps it", async () => {
  const { id } = await admin.ok("POST", "organizations", { name: "Quillon", externalId: "A1" });
  expect((await admin.send("POST", "organizations", { name: "Other", externalId: "A1" })).status).toBe(409);
  expect(await send("Company,Account id,Website\nQuillon Labs,A1,quillon.example", "organizations")).toMatchObject({
    created: 0,
    updated: 1,
  });
  await admin.ok("PUT", `organizations/${id}`, { name: "Quillon Inc" });
  expect(await find("A1", "partner-organizations")).toMatchObject([{ id, name: "Quillon Inc" }]);
});

test.each([
  ["candidates", "update candidates set headline = 'New' where id = $1"],
  ["people", "update candidates set phone = '1' where id = $1"],
  ["partner-organizations", "insert into contacts (organization_id, first, last) values ($1, 'A', 'B')"],
  ["cohorts", "update cohorts set capacity = capacity + 1 where id = $1"],
  ["admission-cases", "update admission_cases set since = now() where id = $1"],
  ["interviews", "update interviews set role = 'New' where id = $1"],
  ["offers", "update offers set note = 'New' where id = $1"],
  ["orders", "insert into refunds (order_id, refund_reference, amount_cents) values ($1, 'test', 1)"],
])("%s takes updatedSince", async (list, change) => {
  const since = async (at: string) => admin.ok("GET", `${list}?updatedSince=${at}`);
  const [{ items, total }, before] = [await admin.ok("GET", list), await now()];
  await school.sql("update candidates set first = first");
  expect((await since(before)).total).toBe(0);
  await school.sql(change, items[0].id);
  await runChore(school, "compactRowChanges");
  expect([(await since(before)).items.map(({ id }) => id), (await since("2000-01-01T00:00:00Z")).total]).toEqual([
    [items[0].id],
    total,
  ]);
  expect((await admin.send("GET", `${list}?updatedSince=yesterday`)).status).toBe(400);
});

test("an export gives the same cells as XLSX, where a formula is text, and imports back", async () => {
  await send('First,Last,Email,Location\n"=1+1",O\'Neil <b>,formula@example.com,_x0041_ & co');
  const workbook = async (path: string) => (await admin.send("GET", `${path}format=xlsx`)).bytes;
  for (const path of ["candidates/export?", "orders/export?", "reports/outcomes/export?"]) {
    const lines = parse((await admin.send("GET", path)).text, { bom: true });
    const [{ rows }] = (await readXlsx(await workbook(path))).sheets;
    expect(rows.map((row) => row.map((cell) => String(cell ?? "")))).toEqual(
      lines.map((line) => line.map((cell) => cell.replace(/^'(?=[=+@-])/, ""))),
    );
  }
  const file = new File([await workbook("candidates/export?q=formula&")], "people.xlsx");
  expect(await admin.ok("POST", "candidates/import", formOf({ file }))).toMatchObject({ unchanged: 1, errors: [] });
});
