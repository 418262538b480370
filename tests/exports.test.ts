import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { openSchool } from "~tests/support/school";
import type { Visitor } from "~tests/support/visitor";

const school = await openSchool("demo", { RATE_LIMITS: "off" });

async function exported(visitor: Visitor, path: string, filters = "") {
  const { text, headers } = await visitor.send("GET", `${path}/export?${filters}`);
  expect(headers.get("content-type")).toContain("text/csv");
  return parse(text, { bom: true, columns: true });
}

async function listed(visitor: Visitor, path: string, filters: string) {
  const rows = [];
  for (let page = 1; ; page++) {
    const { items, total } = await visitor.ok("GET", `${path}?${filters}&pageSize=100&page=${page}`);
    if (rows.push(...items) >= total) return rows;
  }
}

const email = ["email", (item) => item.email];
const candidate = ["candidate", (item) => item.candidate.name];
const location = ["location", (item) => item.location];

test.each([
  ["admin", "partners", "role=university", email],
  ["admin", "team", "q=admin@", email],
  ["employer", "team", "q=hr@", email],
  ["admin", "admission-cases", "state=ready&course=Cyber", email],
  ["admin", "attempt-reviews", "state=failed", ["started", (item) => item.startedAt]],
  ["admin", "interviews", "open=true", candidate],
  ["employer", "interviews", "open=true", candidate],
  ["hr", "interviews", "open=true", candidate],
  ["rival", "interviews", "open=true", candidate],
  ["student", "interviews", "q=nobody", candidate],
  ["employer", "requirements", "q=cybersecurity", location],
  ["hr", "requirements", "q=cybersecurity", location],
  ["rival", "requirements", "q=cybersecurity", location],
  ["admin", "offers", "state=accepted", candidate],
  ["employer", "offers", "state=open", candidate],
  ["hr", "documents", "state=returned", candidate],
  ["admin", "site/articles", "state=draft", ["title", (item) => item.title]],
])("%s exports the %s that their list shows, also with %s", async (who, path, filter, [column, cellOf]) => {
  const visitor = await school.as(who);
  expect(await exported(visitor, path)).not.toEqual([]);
  for (const filters of ["", filter]) {
    const cells = (await exported(visitor, path, filters)).map((row) => row[column]);
    expect(cells).toEqual((await listed(visitor, path, filters)).map(cellOf));
  }
});

test("a student's interviews carry no decision, and a company's carry no other company", async () => {
  const [own] = await exported(await school.as("student"), "interviews");
  expect(Object.keys(own)).not.toContain("decision");
  const rows = await exported(await school.as("employer"), "interviews");
  expect(rows.map(({ decision }) => decision)).toContain("Accepted");
  expect(new Set(rows.map(({ company }) => company)).size).toBe(1);
});

test("an export runs past its first batch, keeps formulas as text and is in the audit log", async () => {
  await school.sql(`insert into requirements (organization_id, position, location, timeline, openings, skills)
    select organization_id, 'Full-Stack', '=Depot ' || number, 'Immediately', 1, '{}'
    from users, generate_series(1, 2100) number where email = 'rival@example.com'`);
  const audited = async () => (await school.sql("select from audit_log where action = 'requirements.exported'")).length;
  const before = await audited();
  const places = (await exported(await school.as("rival"), "requirements", "q=depot")).map((row) => row.location);
  expect([places.length, new Set(places).size, await audited()]).toEqual([2100, 2100, before + 1]);
  expect(places).toContain("'=Depot 1");
});

test("the export of a student's grade history is logged under their name", async () => {
  const admin = await school.as("admin");
  const [seat] = await school.sql("select cohort_id, candidate_id from enrolments where status = 'graduated' limit 1");
  await exported(admin, `cohorts/${seat.cohort_id}/grades/${seat.candidate_id}`);
  const logged = await admin.ok("GET", `audit-log?action=grade_history.exported&candidateId=${seat.candidate_id}`);
  expect(logged.total).toBe(1);
});
