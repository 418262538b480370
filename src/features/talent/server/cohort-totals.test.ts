import { expect, test } from "vitest";
import { scopeOf } from "~/platform/server/context";
import { openSchool } from "~tests/support/school";
import { freezeCohortTotals } from "./freeze-totals";

const school = await openSchool("demo");
const [employer, university] = [await school.as("employer"), await school.as("university")];

async function addCohort(startsOn: string, genders: Record<string, number>) {
  const answers = Object.entries(genders).flatMap(([gender, count]) => Array(count).fill(gender));
  await school.sql(
    `with cohort as (insert into cohorts (programme_id, name, starts_on, ends_on, last_refund_on, capacity)
        select id, $1::text, $1::date, $1::date + 40, $1::date + 7, 99 from programmes where code = 'Cyber' returning *),
      people as materialized (select gen_random_uuid() id, gender from unnest($2::text[]) gender),
      records as (insert into candidates (id, email, first, last, programme_id)
        select people.id, people.id || '@example.com', 'A', 'B', programme_id from people, cohort),
      answers as (insert into demographics select id, 'White', gender, 'notVeteran', 'preferNot' from people)
    insert into enrolments (candidate_id, programme_id, cohort_id) select people.id, programme_id, cohort.id from people, cohort`,
    startsOn,
    answers,
  );
}

async function poolOn(date: string) {
  await freezeCohortTotals(scopeOf(school.services, new Date(`${date}T17:00Z`)));
  const totals = await employer.ok("GET", "cohort-totals");
  expect(await university.ok("GET", "cohort-totals")).toEqual(totals);
  return totals.pools.find(({ label }) => label.endsWith("2040"));
}

const genders = (pool) => Object.fromEntries(pool.gender.map(({ label, count }) => [label, count]));

test("totals appear when enrolment closes, and neither a later change nor a small cohort can be read from them", async () => {
  await addCohort("2040-01-10", { female: 14, male: 9, preferNot: 1 });
  expect(await poolOn("2040-01-17")).toBeUndefined();
  const first = await poolOn("2040-01-18");
  expect(genders(first)).toEqual({ Female: 14, "Not shown, for privacy": 10 });
  expect(first.veteran).toEqual([{ label: "Not shown, for privacy", count: 24 }]);

  await addCohort("2040-03-01", { female: 2 });
  expect(await poolOn("2040-04-01")).toEqual(first);
  await school.sql("delete from demographics");
  expect(await poolOn("2040-04-02")).toEqual(first);

  await addCohort("2040-06-01", { female: 8, male: 11 });
  expect(genders(await poolOn("2040-07-01"))).toEqual({ Female: 24, Male: 11, "Not shown, for privacy": 10 });
  expect(await school.sql("select from cohort_tallies where year = 2040 and tally is not null")).toEqual([]);
});

test("a company that awaits approval gets no totals", async () => {
  await school.sql("update organizations set approved_at = null where kind = 'company'");
  expect(await employer.ok("GET", "cohort-totals")).toEqual({ enrolment: [], pools: [] });
});
