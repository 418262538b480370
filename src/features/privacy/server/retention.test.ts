import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { addDays } from "~/platform/time";
import { acceptCandidate, offerRequest } from "~tests/support/hiring";
import { addRecord } from "~tests/support/records";
import { cohortRequest, contactRequest, formOf, internshipForm, PASSWORD } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { acceptInvitation, apply, makeAvailable, sitExam } from "~tests/support/steps";
import { startRetention } from "./retention-jobs";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const at = (name: string) => `${name}@old.example.com`;

const applyPeriods = (days: number) =>
  later(days * DAY_MS, async () => {
    await startRetention(scopeOf(school.services));
    // A run can end between one batch and the next that it queued.
    const queued = () => school.sql("select from graphile_worker.jobs where queue_name = 'retention' and attempts = 0");
    do await school.runJobs();
    while ((await queued()).length > 0);
  });

const remaining = async () =>
  (
    await school.sql("select split_part(email, '@', 1) as name from candidates where email like '%@old.%' order by 1")
  ).map(({ name }) => name);

/** Moves all that has happened since `start` twenty years back, long before the demo's own past. */
async function age(start: Date) {
  const columns =
    await school.sql(`select table_name as t, string_agg(format('%1$I = case when %1$I >= $1 then %1$I - interval ''20 years'' else %1$I end', column_name), ', ') as changes
    from information_schema.columns where table_schema = 'public' and data_type = 'timestamp with time zone'
    and table_name not in ('sessions', 'rate_limits', 'attendances', 'cohort_events') group by 1`);
  for (const { t, changes } of columns) await school.sql(`update ${t} set ${changes}`, start);
  await school.sql("delete from sessions where user_id in (select user_id from candidates)");
}

test("periods are off until saved, and then take exactly whom the preview named", async () => {
  const start = new Date();
  const employer = await school.as("employer");
  const cohort = await admin.ok("POST", "cohorts", cohortRequest("Long ago"));
  await apply(school, at("applicant"));
  await admin.ok("POST", `candidates/${(await apply(school, at("held"))).id}/legal-hold`, { reason: "A dispute" });
  await apply(school, at("wrote"));
  await apply(school, at("undecided"));
  await sitExam(school.visitor(), at("undecided"), 24);
  await sitExam(school.visitor(), at("returned"), 24);
  await acceptInvitation(school, at("returned"));
  await makeAvailable(school, admin, at("listed"));
  const offered = await makeAvailable(school, admin, at("offered"));
  await acceptCandidate(school, employer, at("offered"));
  await employer.ok("POST", "offers", offerRequest(offered));
  await admin.ok("PUT", `candidates/${offered}/availability`, { available: false });
  for (const name of ["training", "former"]) {
    await admin.ok("POST", `candidates/${await addRecord(admin, at(name))}/enrolments`, { cohortId: cohort.id });
  }
  const { id: former } = await school.recordOf(at("former"));
  await school.sql("update enrolments set status = 'graduated', ended_at = now() where candidate_id = $1", former);
  await school.sql("update candidates set stage = 'graduated' where id = $1", former);
  for (const name of ["held", "sender"]) await school.visitor().ok("POST", "messages", contactRequest(at(name)));
  await school.visitor().ok("POST", "internship-applications", await internshipForm(at("intern")));
  await school.sql(
    `insert into candidates (email, first, last, programme_id)
     select n || '@many.example.com', 'One', 'Of many', (select min(id::text)::uuid from programmes) from generate_series(1, 30) n`,
  );
  await school.sql("insert into audit_log (action) select 'mailbox.read' from generate_series(1, 2500)");
  const graded = await addRecord(admin, at("graded"));
  await age(start);
  await admin.ok("PUT", `candidates/${graded}/grades`, { skills: [1, 2, 3, 4, 5] });
  await school.visitor().ok("POST", "messages", contactRequest(at("wrote")));
  await school.visitor().signIn(at("returned"), PASSWORD);
  await school.sql("delete from sessions where user_id in (select user_id from candidates)");

  const everybody = await remaining();
  await applyPeriods(1);
  expect([(await admin.ok("GET", "retention")).periods, await remaining()]).toEqual([{}, everybody]);

  const periods = { applicants: 120, students: 120, inbox: 120, mail: 120, audit: 120 };
  const preview = async () => (await admin.ok("GET", `retention/preview?${new URLSearchParams(periods)}`)).due;
  const due = await preview();
  expect(due.slice(0, 3)).toMatchObject([{ count: 31 }, { count: 1, people: [{ id: former }] }, { count: 2 }]);
  expect(due[4].count).toBeGreaterThan(2500);
  expect(
    (await admin.ok("GET", "retention/preview/people?kind=applicants&months=120&q=old.example")).items,
  ).toMatchObject([{ email: at("applicant") }]);
  expect((await admin.ok("GET", "retention/preview?applicants=241")).due).toMatchObject([{ count: 0 }]);
  expect((await admin.send("PUT", "retention", { applicants: 0 })).body.fields).toHaveProperty("applicants");

  const living = async () => (await school.sql("select from candidates where erased_at is null")).length;
  const before = await living();
  await admin.ok("PUT", "retention", periods);
  await applyPeriods(0);
  expect(await living()).toBe(before);

  await applyPeriods(2);
  expect(await remaining()).toEqual([
    "graded",
    "held",
    "listed",
    "offered",
    "returned",
    "training",
    "undecided",
    "wrote",
  ]);
  expect(await living()).toBe(before - 32);
  expect((await preview()).map(({ count }) => count)).toEqual([0, 0, 0, 0, 0]);
  expect(await school.sql("select email from messages where email like '%@old.%' order by 1")).toEqual([
    { email: at("held") },
    { email: at("wrote") },
  ]);
  expect(await school.mailTo(at("held"))).not.toEqual([]);
  expect(await school.mailTo(at("listed"))).toEqual([]);
  expect((await admin.ok("GET", "audit-log?person=held@old&action=legal_hold.placed")).total).toBe(1);
  expect((await admin.ok("GET", "audit-log?action=candidate.erased_by_retention")).total).toBe(32);
});

test("paying the fee is activity, although it is tied to no record", async () => {
  const start = new Date();
  await apply(school, "payer@fee.example.com");
  await age(start);
  const due = async () =>
    (await admin.ok("GET", "retention/preview/people?kind=applicants&months=12&q=payer@fee")).total;
  expect(await due()).toBe(1);
  await school.sql(`insert into orders (payment_reference, method, amount_cents, description, email, currency)
    values ('pi_fee', 'card', 2500, 'Fee', 'payer@fee.example.com', 'usd')`);
  expect(await due()).toBe(0);
});

test("an import is nobody's activity: graduates count from their own dates, after a month's grace", async () => {
  const send = (path: string, sheet: string) => admin.ok("POST", path, formOf({ file: new File([sheet], "old.csv") }));
  const people = (grade: number) => `email,name,course,cohort,cohortStart,cohortEnd,status,overall,showToUniversity
alum@sheet.example.com,Al Um,FullStack,Class of 2012,2012-01-09,2012-03-09,Graduated,${grade},yes
undated@sheet.example.com,Un Dated,FullStack,,,,,${grade},yes`;
  const due = async () =>
    (await admin.ok("GET", "retention/preview/people?kind=students&months=24&q=@sheet.")).items.map(
      ({ email }) => email,
    );
  await send("candidates/import", people(80));
  expect(await due()).toEqual([]);
  await send("candidates/import", people(85));
  await send(
    "placements/import",
    "Email,Company,Job title,Employment type,In field,Start date\nalum@sheet.example.com,Acme,Tester,FT,yes,2012-05-01",
  );
  expect(await school.sql("select from placements where starts_on = '2012-05-01'")).toHaveLength(1);
  expect(await due()).toEqual([]);
  const monthPasses = () => school.sql("update row_changes set at = at - interval '31 days'");
  await monthPasses();
  await send("candidates/import", people(85));
  expect(await due()).toEqual(["alum@sheet.example.com"]);

  const lately = addDays(new Date().toISOString().slice(0, 10), -60);
  await send(
    "placements/import",
    `Email,Company,Employment type,In field,Start date\nalum@sheet.example.com,Cafe,PT,no,${lately}`,
  );
  await monthPasses();
  expect(await due()).toEqual([]);
});
