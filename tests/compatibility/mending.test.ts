// Rows as the faults of format 1 left them, planted in its demo school before the upgrade.
import { expect, test } from "vitest";
import { tendReserveLists } from "~/features/admissions/server/reserve-list";
import { scopeOf } from "~/platform/server/context";
import { restoreFormat1 } from "~tests/support/format-1";
import { editRecord } from "~tests/support/records";
import { formOf } from "~tests/support/samples";

const old = await restoreFormat1();
const [{ id: programme_id }] = await old.sql("select id from programmes where code = 'FullStack'");
const ago = (hours: number) => new Date(Date.now() - hours * 3_600_000);
const day = (days: number) =>
  ago(-24 * days)
    .toISOString()
    .slice(0, 10);

async function plant(table: string, row: object): Promise<string> {
  const marks = Object.keys(row).map((_, index) => `$${index + 1}`);
  const text = `insert into ${table} (${Object.keys(row)}) values (${marks}) returning id`;
  return (await old.sql(text, ...Object.values(row)))[0].id;
}

const person = (name: string, copies = {}) =>
  plant("candidates", { email: `${name}@old.example`, first: "Sam", last: name, programme_id, ...copies });
const step = (candidate_id: string, stage: string, at: Date, cause_id?: string) =>
  plant("stage_events", { candidate_id, stage, programme_id, at, cause_id });
const consent = (candidate_id: string, granted: boolean, via: string, at: Date, audience = "employers") =>
  plant("consents", { candidate_id, audience, granted, via, at });
const cohort = (name: string, capacity: number) =>
  plant("cohorts", { programme_id, name, capacity, starts_on: day(30), ends_on: day(70), last_refund_on: day(30) });

async function seat(candidate_id: string, cohort_id: string, enrolled_at: Date, ending?: [string, Date]) {
  const [status = "enrolled", ended_at] = ending ?? [];
  const id = await plant("enrolments", { candidate_id, programme_id, cohort_id, enrolled_at, status, ended_at });
  if (status !== "released") await step(candidate_id, "enrolled", enrolled_at, id);
  if (status === "withdrawn") await step(candidate_id, "withdrew", ended_at, id);
  return id;
}

async function mergedInto(id: string, at: Date, twin: string) {
  const switchedOff = "Consent to being shown to employers is off until it is given again. Only one record has it.";
  const notes = [`Email of that record: ${twin}@old.example`, switchedOff];
  await plant("merges", { candidate_id: id, name: "Sam Twin", notes, at });
  await consent(id, false, "admin", at);
}

const roomy = await cohort("Roomy", 20);

const overruled = await person("overruled", { shared_with_employers: true });
await consent(overruled, false, "link", ago(9));
await consent(overruled, true, "admin", ago(8));

const outvoted = await person("outvoted", { shared_with_employers: true });
await consent(outvoted, false, "account", ago(9));
await consent(outvoted, true, "account", ago(8));
await mergedInto(outvoted, ago(7), "consenting");
await consent(outvoted, true, "admin", ago(6));

const switchedOff = await person("switched");
await consent(switchedOff, true, "account", ago(9));
await mergedInto(switchedOff, ago(7), "unasked");

const [first, second] = await Promise.all(
  ["First", "Second"].map((name) => plant("organizations", { kind: "university", name })),
);
const transferred = await person("transferred", { shared_with_university: true, university_id: second });
await consent(transferred, true, "account", ago(9), "university");
await plant("audit_log", { action: "progress.viewed", candidate_id: transferred, organization_id: first, at: ago(8) });

const listed = await person("listed", { available: true, stage: "available" });
await seat(listed, roomy, ago(9), ["withdrawn", ago(8)]);
await step(listed, "available", ago(7));

const crowded = await cohort("Crowded", 1);
for (const name of ["one", "two"]) await seat(await person(name, { stage: "enrolled" }), crowded, ago(9));

const single = await cohort("Single", 1);
await seat(await person("erased", { email: null, erased_at: ago(1), stage: "enrolled" }), single, ago(9));
const reserved = await person("reserved");
await plant("decisions", { candidate_id: reserved, programme_id, outcome: "reserved", cohort_id: single });

const twinned = await person("twinned", { stage: "withdrew" });
await seat(twinned, roomy, ago(9));
await seat(twinned, crowded, ago(8), ["withdrawn", ago(7)]);

const [joined, movedAt, backAt] = [ago(200), ago(3), ago(2)];
const moved = await person("moved", { stage: "enrolled" });
await seat(moved, roomy, joined, ["released", movedAt]);
await seat(moved, crowded, movedAt, ["released", backAt]);
await seat(moved, roomy, backAt);

const rejected = await person("rejected", { stage: "rejected" });
await seat(rejected, roomy, ago(9));
const rejection = { candidate_id: rejected, programme_id, outcome: "rejected", decided_at: ago(8) };
await step(rejected, "rejected", ago(8), await plant("decisions", rejection));

const graded = await person("graded");
const [overall] = await old.sql("select id from measures where programme_id = $1 and kind = 'overall'", programme_id);
await plant("grades", { candidate_id: graded, measure_id: overall.id, value: 90 });

const disowner = await person("disowner");
const [{ version_id }] = await old.sql("select version_id from attempts where programme_id = $1", programme_id);
await plant("attempts", {
  ...{ candidate_id: disowner, programme_id, version_id, track: "bootcamp", score: 3, passed: false },
  ...{ started_at: ago(9), submitted_at: ago(8), set_aside_at: ago(7) },
});

const [early] = await old.sql(`update interviews
  set starts_at = starts_at + interval '90 years'
  where id = (select interview_id from feedback where deciding order by submitted_at limit 1) returning id`);

const school = await old.open();
const admin = await school.as("admin");
const recordOf = (name: string) => school.recordOf(`${name}@old.example`);
const seatsOf = async (id: string) => (await admin.ok("GET", `candidates/${id}/enrolments`)).items;
const caseOf = async (name: string) => (await admin.ok("GET", `admission-cases?q=${name}@old.example`)).items[0];

test("a person's own no stands again, and the school cannot lift it", async () => {
  for (const name of ["overruled", "outvoted"]) {
    const { id, shared_with_employers } = await recordOf(name);
    const { status } = await editRecord(admin, id, { showToEmployers: true });
    expect([shared_with_employers, status], name).toEqual([false, 409]);
  }
});

test("consent that a merge switched off is back, and that for an earlier university is gone", async () => {
  expect(await recordOf("switched")).toMatchObject({ shared_with_employers: true });
  expect(await recordOf("transferred")).toMatchObject({ shared_with_university: false });
});

test("stages, listings and grades are what the dated rows give", async () => {
  expect(await recordOf("listed")).toMatchObject({ stage: "withdrew", available: false });
  expect(await recordOf("twinned")).toMatchObject({ stage: "enrolled" });
  expect((await seatsOf(twinned))[0]).toMatchObject({ status: "enrolled", cohort: { name: "Roomy" } });
  expect(await recordOf("graded")).toMatchObject({ overall_grade: 90 });
});

test("an overfull cohort grows, and nobody in it loses their seat", async () => {
  expect(await admin.ok("GET", `cohorts/${crowded}`)).toMatchObject({ capacity: 2 });
  expect([(await recordOf("one")).stage, (await recordOf("two")).stage]).toEqual(["enrolled", "enrolled"]);
});

test("the seats of the erased and the rejected are free, and go to the reserve list", async () => {
  expect([(await recordOf("rejected")).stage, await seatsOf(rejected)]).toEqual(["rejected", []]);
  await tendReserveLists(scopeOf(school.services));
  await school.runJobs();
  expect(await caseOf("reserved")).toMatchObject({ state: "admitted", cohort: "Single" });
});

test("somebody who was moved back has their first date", async () => {
  const running = "select enrolled_at from enrolments where candidate_id = $1 and status = 'enrolled'";
  expect(await school.sql(running, moved)).toEqual([{ enrolled_at: joined }]);
});

test("a disowned fail counts again, and waits for an admin", async () => {
  expect(await caseOf("disowner")).toMatchObject({ state: "failed", score: 3, disputed: true });
});

test("an interview that was decided early is canceled", async () => {
  expect((await admin.ok("GET", `interviews/${early.id}/schedule`)).interview).toMatchObject({ decidedEarly: true });
});

test("a sheet finds the address of a record that was merged in", async () => {
  const file = new File(["email,first,last\nunasked@old.example,Sam,Twin"], "sheet.csv");
  expect(await admin.ok("POST", "candidates/import", formOf({ file }))).toMatchObject({ created: 0, errors: [] });
});
