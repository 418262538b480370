import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getTableName } from "drizzle-orm";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { FEATURES } from "~/main/features";
import { scopeOf } from "~/platform/server/context";
import { personalTables } from "~/platform/server/feature";
import { liveWholeStory } from "~tests/support/life-story";
import { openSchool } from "~tests/support/school";
import { startSmtp } from "~tests/support/smtp";
import type { Visitor } from "~tests/support/visitor";

const smtp = await startSmtp();
afterAll(smtp.stop);
const school = await openSchool("demo", { SMTP_URL: smtp.url, RATE_LIMITS: "off" });
const tables = (await school.sql("select tablename from pg_tables where schemaname = 'public'")).map(
  (row) => row.tablename,
);
const { id, email, visitor, admin, bookedId, pdf } = await liveWholeStory(school);

test("every table in the database is declared by exactly one feature", () => {
  const declared = FEATURES.flatMap(({ tables: rules = [] }) => rules.map(({ table }) => getTableName(table)));
  expect(declared.sort()).toEqual(tables.sort());
});

test("no download is given a column that holds a secret", () => {
  const given = personalTables(scopeOf(school.services)).flatMap(({ download: { columns = {} } }) =>
    Object.keys(columns).filter((name) => columns[name] !== "withheld"),
  );
  expect(given.length).toBeGreaterThan(200);
  expect(given.filter((name) => /hash|token|secret|sealed|password|fingerprint|key$/i.test(name))).toEqual([]);
});

test("a table that is said to go with another has the foreign key that makes it so", async () => {
  const cascades = await school.sql(
    "select conrelid::regclass || ' ' || confrelid::regclass as pair from pg_constraint where confdeltype = 'c'",
  );
  const claimed = personalTables(scopeOf(school.services))
    .filter(({ erase }) => erase.goesWith)
    .map(({ table, erase: { goesWith } }) => `${getTableName(table)} ${getTableName(goesWith)}`);
  expect(cascades.map(({ pair }) => pair)).toEqual(expect.arrayContaining(claimed));
});

async function unpack(who: Visitor, path: string) {
  const entries = unzipSync((await who.send("GET", path)).bytes);
  const texts = Object.entries(entries).filter(([name]) => !name.startsWith("files/"));
  return {
    uploads: Object.entries(entries).filter(([name]) => name.startsWith("files/")),
    text: texts.map(([, bytes]) => strFromU8(bytes)).join("\n"),
    read: (name: string) => JSON.parse(strFromU8(entries[`data/${name}.json`])),
  };
}

test("their download has their history and files, and neither secrets nor other people", async () => {
  const { read, text, uploads } = await unpack(visitor, "me/privacy/archive");
  expect(read("profile")).toMatchObject([{ first: "Quenby", email, program: expect.stringContaining("Full") }]);
  // Staff corrected their address and merged their record.
  expect(text).toContain("self-identification answers are left out");
  expect(text).not.toContain("TwoOrMore");
  expect(read("orders")).toMatchObject([{ amountCents: 120_000, number: expect.any(Number) }]);
  expect(read("enrollments")).toMatchObject([{ cohort: "Spring" }]);
  expect(read("interview-chat")).toMatchObject([{ text: "Hello, I am Quenby" }]);
  expect(read("interview-feedback")).toMatchObject([{ decision: "Accepted" }]);
  expect(read("assessment-answers")[0]).toMatchObject({ question: expect.any(String), answer: expect.any(String) });
  const names = [
    "applications",
    "messages",
    "internship-applications",
    "interviews",
    "hiring-documents",
    "refunds",
    "offers",
  ];
  expect(names.map((name) => read(name).length)).toEqual([2, 3, 2, 2, 2, 1, 1]);

  expect(uploads).toHaveLength(read("files").length);
  expect(uploads.filter(([, bytes]) => pdf.equals(bytes))).toHaveLength(2);
  expect(uploads.filter(([name]) => name.split("/").length !== 2)).toEqual([]);

  const secrets = await school.sql(`
    select password as secret from credentials union select token from sessions union select sealed_secret from two_steps
    union select unnest(recovery_hashes) from two_steps union select token_hash from links
    union select browser_hash from attempt_browsers union select id::text from purchase_links
    union select submission_key from applications where submission_key is not null`);
  const others = await school.sql(
    "select unnest(array[name, email, id::text]) as secret from users where email <> $1",
    email,
  );
  expect([...secrets, ...others].filter(({ secret }) => text.includes(secret))).toEqual([]);
  expect(text).not.toMatch(
    /In confidence,|Jottings|Their own words|pa@example|settled|Legal hold|\/(book|invitation)\/|"(correct(?!ion")|tests|expected)/,
  );

  const schoolCopy = await unpack(admin, `candidates/${id}/archive`);
  expect(schoolCopy.text).toContain("In confidence, Quenby did well");
  expect(schoolCopy.text).not.toContain("Jottings");
});

async function tablesHolding(pattern: string) {
  const holding = [];
  for (const table of [...tables, "graphile_worker._private_jobs"]) {
    if ((await school.sql(`select from ${table} as found where found::text ~* $1`, pattern)).length > 0)
      holding.push(table);
  }
  return holding.sort();
}

const storedFiles = () =>
  readdirSync(join(school.services.config.dataDir, "files"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));

const figures = async () => ({
  stages: await school.sql("select stage, count(*) from stage_events where undone_at is null group by 1 order by 1"),
  funnel: await admin.ok("GET", "reports/funnel"),
  books: await admin.ok("GET", "orders/totals"),
});

test("erasing them on request leaves no trace, tells them and their interviewer, and keeps the counts", async () => {
  const TRACES = "quenby|xanthos|erased.example";
  await visitor.ok("PUT", "me/privacy/erasure-request", { note: "Please forget Quenby" });
  const [request] = (await admin.ok("GET", `erasure-requests?q=${email}`)).items;
  expect(request).toMatchObject({ candidate: { id }, inTraining: true, beingHired: true, held: false });
  const [{ own }] = await school.sql("select count(*)::int as own from files where candidate_id = $1", id);
  const before = { figures: await figures(), files: storedFiles() };
  expect(before.files.join()).toMatch(/Quenby Xanthos/);
  expect(await tablesHolding(TRACES)).toEqual(
    "applications candidates card_payments chat_lines documents erasure_requests experience feedback files former_addresses internship_applications interview_notes interviews job_applications job_claims leads legal_holds mail merges messages offers orders outside_credentials privacy_visits shortlists users waitlist".split(
      " ",
    ),
  );

  // From here on mail is delivered.
  school.services.demo = false;
  expect(await admin.ok("POST", `erasure-requests/${request.id}/erasure`)).toEqual({ mailed: true });
  // Also the sweeps that were queued with every upload, which must leave the others' files alone.
  await school.sql(
    "update graphile_worker._private_jobs set run_at = now() where task_id in (select id from graphile_worker._private_tasks where identifier = 'discard-orphan-file')",
  );
  await school.runJobs();

  expect(await tablesHolding(TRACES)).toEqual([]);
  expect(storedFiles().join()).not.toMatch(new RegExp(TRACES, "i"));
  // The two internship resumes are not on the record.
  expect(storedFiles()).toHaveLength(before.files.length - own - 2);
  expect(await tablesHolding(id)).toEqual([
    "audit_log",
    "candidates",
    "enrolments",
    "ledger_entries",
    "orders",
    "purchase_links",
    "row_changes",
    "stage_events",
  ]);
  // They were in training, so they have now left it.
  const leaving = ["withdrew", "unavailable"];
  const stages = before.figures.stages.map(({ stage, count }) => ({
    stage,
    count: String(+count + +leaving.includes(stage)),
  }));
  expect(await figures()).toEqual({ ...before.figures, stages });

  expect(smtp.to(email)).toMatchObject([{ subject: "Your data has been erased" }]);
  expect(smtp.to("employer@example.com")).toMatchObject([{ subject: "Offer closed" }]);
  const [notice] = smtp.to("rival@example.com");
  const calendar = notice.attachments[0].content.toString();
  expect(notice.subject).toBe("Interview canceled");
  expect(calendar).toMatch(new RegExp(`METHOD:CANCEL[^]*UID:${bookedId}`));
  expect(notice.text + notice.html + calendar).not.toMatch(new RegExp(TRACES, "i"));

  expect((await visitor.send("GET", "interviews")).status).toBe(401);
  expect((await admin.send("GET", `candidates/${id}`)).status).toBe(404);
  expect((await admin.send("POST", `erasure-requests/${request.id}/erasure`)).status).toBe(409);
  expect((await admin.ok("GET", `audit-log?candidateId=${id}`)).items[0]).toMatchObject({
    label: "Erasure carried out",
    person: "An erased person",
  });
});
