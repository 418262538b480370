// What must hold after every step, said in SQL that shares nothing with the product's own rules.
import { noteChange } from "~/features/candidates/server/life/changes";
import { inTransaction, scopeOf } from "~/platform/server/context";
import { today, type World } from "./world";

const MARKET = "'available', 'interviewed', 'accepted', 'offered', 'hired'";

const seated = (status: string, programme = "p.programme_id") =>
  `exists (select from enrolments e where e.candidate_id = p.id and e.programme_id = ${programme} and e.status in (${status}))`;

const queued = (state: string) =>
  `exists (select from admission_cases k where k.candidate_id = p.id and k.programme_id = p.programme_id and k.state = '${state}')`;

const TO_COME =
  "(i.status = 'invited' and i.last_slot_at > (select now from clock) or i.status = 'booked' and i.starts_at > (select now from clock))";

const HIRED = "exists (select from placements j where j.candidate_id = p.id and j.ending is null)";

/** Each is true of a person, `p`, for whom something is wrong. */
const FAULTS_OF_A_PERSON = {
  "enrolled, but their program or stage is another": `${seated("'enrolled'", "e.programme_id")} and not (${seated("'enrolled'")} and stage in ('enrolled', ${MARKET}))`,
  "a graduate at an earlier stage": `${seated("'graduated'")} and not ${seated("'enrolled'")} and stage not in ('graduated', ${MARKET})`,
  "a stage without its seat": `stage in ('enrolled', 'graduated', 'deferred', 'not_completed') and not ${seated("p.stage")}`,
  "erased, with a seat or a listing": `erased_at is not null and (available or ${seated("'enrolled'", "e.programme_id")})`,
  "listed, at a stage that says otherwise": `available and stage not in (${MARKET}) or stage = 'available' and not available and erased_at is null`,
  "rejected in the queue, but not by stage or listing": `${queued("rejected")} and (available or stage not in ('rejected', 'hired'))`,
  "rejected by stage alone": `stage = 'rejected' and erased_at is null and not ${queued("rejected")}`,
  "withdrawn and listed": `available and ${queued("declined")} and not ${seated("'not_completed'")}`,
  "admitted in the queue, but not by stage": `${queued("admitted")} and stage in ('new', 'applied', 'assessed', 'rejected', 'withdrew', 'not_completed')`,
  "the queue does not know their seat": `exists (select from admission_cases k join enrolments e using (candidate_id, programme_id)
    where k.candidate_id = p.id and e.status = 'enrolled' and (k.state <> 'admitted' or k.cohort_id is distinct from e.cohort_id))`,
  "the queue gives a seat that they lack": `exists (select from admission_cases k where k.candidate_id = p.id and state = 'admitted' and cohort_id is not null
    and not exists (select from enrolments e where e.candidate_id = p.id and e.cohort_id = k.cohort_id and status in ('enrolled', 'graduated')))`,
  "in a step that the program lacks": `exists (select from admission_cases k left join admission_plans using (programme_id)
    where k.candidate_id = p.id and (state = 'in_step' or step_id not in ('offer', 'assessment'))
    and not coalesce(plan->'steps' @> jsonb_build_array(jsonb_build_object('id', step_id)), false))`,
  "ready, with a step still to do": `exists (select from admission_cases k join admission_plans using (programme_id), jsonb_array_elements(plan->'steps') step
    where k.candidate_id = p.id and state = 'ready' and step->>'kind' not in ('form', 'assessment') and not exists (select from step_visits v
      where (v.candidate_id, v.programme_id, v.step_id) = (p.id, k.programme_id, step->>'id') and passed_at is not null))`,
  "going on, though a rule has stopped them": `exists (select from admission_cases k join eligibility_findings using (application_id)
    where k.candidate_id = p.id and state in ('ready', 'in_step', 'unassessed') and effect = 'stop' and overruled_at is null)`,
  "booked with the school for nothing, or twice": `exists (select from appointments a left join admission_cases k using (candidate_id, programme_id)
    where a.candidate_id = p.id and status = 'booked' and starts_at > (select now from clock) group by programme_id, a.step_id
    having count(*) > 1 or bool_or(state is null or state in ('rejected', 'declined', 'stopped', 'failed')))`,
  "waiting for a meeting that is not booked": `exists (select from admission_cases k where k.candidate_id = p.id and waiting_on = 'meeting'
    and not exists (select from appointments a where a.candidate_id = p.id and status = 'booked' and starts_at = meeting_at))`,
  "a review that nobody waits for": `exists (select from step_reviews r left join admission_cases k using (candidate_id, programme_id)
    where r.candidate_id = p.id and scored_at is null and (k.step_id is null or k.step_id = 'offer'))`,
  "an offer of a seat without an admission": `exists (select from seat_offers o left join admission_cases k using (candidate_id, programme_id)
    where o.candidate_id = p.id and ended_at is null and state is distinct from 'admitted')`,
  "a seat lapsed that they had accepted":
    "exists (select from seat_offers o where o.candidate_id = p.id and lapsed and accepted_at is not null)",
  "two seats in one cohort": `exists (select from enrolments e where e.candidate_id = p.id and status in ('enrolled', 'graduated', 'not_completed')
    group by cohort_id having count(*) > 1)`,
  "the overall grade is not that of their grades": `coalesce(abs(coalesce(overall_grade, -1) - coalesce((
    select coalesce(max(value) filter (where kind = 'overall'), avg(value) filter (where kind = 'skill'))
    from grades g join measures m on m.id = measure_id
    where g.candidate_id = p.id and m.programme_id = p.programme_id and replaced_at is null), -1)) > 0.01, true)`,
  "shared, with no yes behind it": `shared_with_employers and not coalesce((select granted from consents
    where candidate_id = p.id and audience = 'employers' order by id desc limit 1), false)`,
  "gone, with an interview to come": `stage in ('withdrew', 'rejected') and exists (select from interviews i where i.candidate_id = p.id and ${TO_COME})`,
  "hired by stage, with no job": `stage = 'hired' and not ${HIRED}`,
  "offered by stage, with no open offer": `stage = 'offered' and erased_at is null and not exists (select from offers o
    where o.candidate_id = p.id and ending is null and (expires_on >= (select today from clock) or accepted_at is not null))`,
  "accepted by stage, but that is no company's last word": `stage = 'accepted' and erased_at is null and not exists (
    select from (select distinct on (organization_id) decision from interviews i join feedback f on interview_id = i.id and deciding
      where i.candidate_id = p.id order by organization_id, submitted_at desc) last where decision = 'Accepted')`,
  "a round goes on past a final decision": `exists (select from interviews i join interviews other using (candidate_id, organization_id)
    join feedback f on f.interview_id = other.id and deciding and decision <> 'Pending'
    where i.candidate_id = p.id and i.created_at < f.submitted_at and ${TO_COME})`,
  "decided early, and still in calendars": `exists (select from interviews i
    where i.candidate_id = p.id and status = 'completed' and starts_at > (select now from clock) and ended_at is null)`,
  "waiting for somebody who has left": `exists (select from interviews i join users u on u.id = interviewer_id
    where i.candidate_id = p.id and u.deactivated_at is not null and ${TO_COME})`,
  "mailed a rejection by the company that hires them": `exists (select from offers o join organizations co on co.id = organization_id
    join mail m on m.candidate_id = p.id and m.created_at = (select step from clock) and m.text like '%' || co.name || ' has decided not%'
    where o.candidate_id = p.id and o.lapsed_at is null and o.made_at < m.created_at)`,
};

const TAKEN =
  "(select count(*) from enrolments where cohort_id = c.id and status in ('enrolled', 'graduated', 'not_completed'))";

const FAULTS_OF_A_COHORT = {
  "more people than seats": `${TAKEN} > capacity`,
  "a free seat beside a reserve list": `${TAKEN} < capacity
    and exists (select from admission_cases where cohort_id = c.id and state = 'reserved')`,
};

const named = (faults: Record<string, string>) =>
  `unnest(array[${Object.entries(faults).map(([name, condition]) => `case when ${condition} then '${name.replaceAll("'", "''")}' end`)}])`;

const FAULTS = `with clock as (select $3::timestamptz as now, $4::date as today, $5::timestamptz as step)
  select who, id, fault from (
    select email as who, id, ${named(FAULTS_OF_A_PERSON)} as fault from candidates p where id = any($1)
    union all select name, id, ${named(FAULTS_OF_A_COHORT)} from cohorts c where id = any($2)) found
  where fault is not null`;

/** For whoever has to find the cause. */
const LIFE = `select stage, (select code from programmes where id = programme_id),
  (select string_agg(concat_ws(':', stage, left(code, 1), to_char(at, 'MMDD'), case when undone_at is not null then 'undone' end), ' ' order by e.id)
    from stage_events e join programmes p on p.id = programme_id where candidate_id = c.id) as steps,
  (select string_agg(concat_ws(':', status, left(code, 1), to_char(enrolled_at, 'MMDD'), to_char(ended_at, 'MMDD')), ' ')
    from enrolments join programmes p on p.id = programme_id where candidate_id = c.id) as seats
  from candidates c where id = $1`;

const copiesOf = (ids: string[]) => `select
  (select json_agg(c order by id) from candidates c where id = any('{${ids}}')) as records,
  (select json_agg(k order by id) from admission_cases k where candidate_id = any('{${ids}}')) as cases,
  (select count(*) from stage_events where candidate_id = any('{${ids}}') and lapsed_at is not null) as lapsed`;

/** Whether working every copy out afresh changes any, as it would after a write that told nobody. */
async function hasStaleCopies({ school, ids }: World) {
  return inTransaction(scopeOf(school.services), async (scope) => {
    const read = async () => JSON.stringify((await scope.db.execute(copiesOf([...ids]))).rows);
    const before = await read();
    await noteChange(scope, "grades", [...ids]);
    return before !== (await read());
  });
}

export async function faultsOf(world: World, step: Date) {
  const people = await world.people();
  const cohortIds = world.cohorts.map(({ id }) => id);
  const found = await world.sql({ name: "faults", text: FAULTS }, [...world.ids], cohortIds, new Date(), today(), step);
  const shown = people.flatMap(({ id, email, ...row }) =>
    ["employers", "university"]
      .filter((audience) => row[`shared_with_${audience}`] && world.ownNoes.has(`${id} ${audience}`))
      .map((audience) => ({ who: email, id, fault: `shown to ${audience} against their own no` })),
  );
  const logged = world.school.logLines.splice(0).filter((line) => JSON.parse(line).level >= 50);
  for (const fault of found) [fault.life] = await world.sql(LIFE, fault.id);
  return [...found, ...shown, ...logged, ...((await hasStaleCopies(world)) ? ["a copy is stale"] : [])];
}

/** Where the screens that name somebody's cohort, or a company's progress with them, differ. */
export async function disagreementsOf(world: World) {
  const found = [];
  for (const { id, email } of await world.people()) {
    const [standing, { items }] = [
      await world.admin.reports.getStanding({ id }),
      await world.admin.candidates.listCandidates({ ids: id }),
    ];
    const exported = await new Response((await world.admin.spreadsheets.exportCandidates({ ids: id })).body).text();
    const [heading, row] = exported
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(","));
    const names = [standing.cohort?.name ?? null, items[0].cohort, row[heading.indexOf("cohort")] || null];
    if (new Set(names).size > 1) found.push(`${email} is in ${names.join(" and ")}`);
  }
  for (const manager of world.staff.filter((_, index) => index % 3 === 0)) {
    const { placements, interviews } = world.as(manager);
    const waiting = (await placements.listHandovers({ needs: "offer" })).items.map(({ id }) => id);
    const accepted =
      (await placements.getPipelines()).items[0]?.steps.find(({ step }) => step === "accepted").count ?? 0;
    if (accepted !== waiting.length) found.push(`${accepted} are accepted, and ${waiting.length} wait for an offer`);
    const open = (await interviews.listInterviews({ open: true })).items;
    if (open.some(({ candidate, over }) => !over && waiting.includes(candidate.id)))
      found.push("somebody is both accepted and invited");
  }
  return found;
}
