// A few people, cohorts and companies, and a way to call any procedure as anybody at a time of the test's choosing.

import { randomUUID } from "node:crypto";
import { createRouterClient } from "@orpc/server";
import { vi } from "vitest";
import { rightsOf } from "~/features/accounts/staff-roles";
import { apiRouter } from "~/main/api-router";
import { Draft } from "~/main/demo/draft";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import { kindOf } from "~/platform/roles";
import { scopeOf } from "~/platform/server/context";
import { jobsOfAll } from "~/platform/server/feature";
import { addDays, dateIn } from "~/platform/time";
import type { School } from "~tests/support/school";

export const COURSES = ["FullStack", "Cyber"];

export const today = (days = 0) => addDays(dateIn(new Date(), DEFAULT_TIME_ZONE), days);

export const pass = (ms: number) => vi.setSystemTime(Date.now() + ms);

/** Thrown by a move that finds nothing to act on. */
export class NothingToDo extends Error {}

/** Seeded choices. */
export function dice(seed: number) {
  const draft = new Draft(new Date(), seed);
  // The generator's first draws follow a small seed too closely.
  for (let draw = 0; draw < 3; draw++) draft.between(0, 1);
  return {
    between: (min: number, max: number) => draft.between(min, max),
    chance: (percent: number) => draft.chance(percent),
    some: (items, most: number) => draft.some(items, draft.between(1, most)),
    pick(items) {
      if (items.length === 0) throw new NothingToDo();
      return draft.pick(items);
    },
  };
}

function actorOf({ role, ...user }) {
  const rights = rightsOf({ roleCodes: role === "admin" ? [role] : [], campusIds: [], courses: [] }, []);
  return {
    sessionId: "",
    organizationId: null,
    organizationApproved: true,
    candidateId: null,
    ...user,
    ...rights,
    role: kindOf(role),
  };
}

function clientOf({ services }: School, actor) {
  const context = () => ({
    ...scopeOf(services),
    actor: actor && actorOf(actor),
    ...{ timedOut: false, clientAddress: "127.0.0.1", requestHeaders: new Headers(), responseHeaders: new Headers() },
    noteActivity: async () => {},
  });
  return createRouterClient(apiRouter, { context });
}

/** Runs what is due, and lets any failure through. */
export async function runJobs({ services, sql }: School) {
  const next = `delete from graphile_worker._private_jobs job using graphile_worker._private_tasks task
    where task.id = task_id and job.id = (select min(id) from graphile_worker._private_jobs where run_at <= $1)
    returning identifier, payload`;
  for (let [due] = await sql(next, new Date()); due; [due] = await sql(next, new Date())) {
    await jobsOfAll(services.features)
      .find(({ name }) => name === due.identifier)
      .run(scopeOf(services), due.payload.id);
  }
}

/** Lets time pass, and does the chores that are then due. */
export async function wait({ school: { services } }: World, ms: number) {
  pass(ms);
  for (const { chores = [] } of services.features) for (const chore of chores) await chore(scopeOf(services));
}

async function addUser({ sql }: School, role: string, email: string, organizationId: string | null = null) {
  // Who has served longest decides who takes over.
  pass(1000);
  const [{ id }] = await sql(
    "insert into users (email, first, last, role, organization_id, created_at, role_codes) values ($1, 'Pat', $1, $2, $3, $4, $5) returning id",
    ...[email, role, organizationId, new Date(), role === "admin" ? [role] : []],
  );
  await sql("insert into credentials (user_id, provider_id, account_id) values ($1, 'credential', $2)", id, id);
  return { id, role, organizationId };
}

/** Everything that it makes has `tag` in its name, so that several worlds can follow each other in one database. */
export async function openWorld(school: School, tag: string) {
  const { sql } = school;
  const addOrganization = async (kind: string, name: string) =>
    (
      await sql("insert into organizations (kind, name, approved_at) values ($1, $2, now()) returning id", kind, name)
    )[0].id;
  const [known] = await sql("select id, role from users where role = 'admin'");
  const admin = clientOf(school, known ?? (await addUser(school, "admin", "admin@model.example")));

  const cohorts = [];
  for (const [course, start, days, capacity] of [
    ["FullStack", 40, 30, 1],
    ["FullStack", 70, 30, 2],
    ["FullStack", -10, 60, 3],
    ["FullStack", -90, 40, 2],
    ["Cyber", 50, 30, 1],
    ["Cyber", -5, 50, 2],
  ] as const) {
    const cohort = {
      course,
      capacity,
      name: `${tag} ${cohorts.length}`,
      startsOn: today(start),
      endsOn: today(start + days),
    };
    cohorts.push({ ...cohort, ...(await admin.training.createCohort(cohort)) });
  }

  const staff = [];
  for (const company of ["a", "b"]) {
    const organizationId = await addOrganization("company", `${tag} ${company}`);
    for (const [index, role] of ["employer", "employer", "hr"].entries()) {
      staff.push(await addUser(school, role, `${company}${index}@${tag}.staff.example`, organizationId));
    }
  }

  const ids = new Set<string>();
  return {
    ...{ school, sql, admin, cohorts, staff, visitor: clientOf(school, null) },
    universities: [await addOrganization("university", `${tag} u1`), await addOrganization("university", `${tag} u2`)],
    addresses: ["ada", "ben", "cy", "dee", "eli", "flo", "gus"].map((name) => `${name}@${tag}.example`),
    /** False while two moves are played at once, when neither can count on what it read. */
    alone: true,
    /** Of everybody who has been in it, the erased too. */
    ids,
    /** What people have themselves refused, as "id audience", kept apart from the product's own account of it. */
    ownNoes: new Set<string>(),
    as: (actor) => clientOf(school, actor),
    asStudent: ({ id, user_id }) => clientOf(school, { id: user_id ?? randomUUID(), role: "student", candidateId: id }),
    async people() {
      const rows = await sql("select * from candidates where email like $1 order by email", `%@${tag}.example`);
      for (const { id } of rows) ids.add(id);
      return rows;
    },
    /** A table's rows about those who are on record, in an order that a seed can repeat. */
    rows: (table: string, where: string, order: string) =>
      sql(
        `select t.*, email from ${table} t join candidates c on c.id = candidate_id
          where email like $1 and ${where} order by email, t.${order}`,
        `%@${tag}.example`,
      ),
  };
}

export type World = Awaited<ReturnType<typeof openWorld>>;

/** How often it is tried, and what it does. A refusal is as good an outcome as any. */
export type Move = [weight: number, play: (world: World, die: ReturnType<typeof dice>) => Promise<unknown>];
