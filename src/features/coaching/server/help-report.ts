import { and, sql } from "drizzle-orm";
import type { z } from "zod";
import { journeyWithin } from "~/features/accounts/server/reach";
import type { Barrier } from "~/features/coaching/labels";
import { BARRIERS, HELP_KINDS } from "~/features/coaching/labels";
import type { Staying } from "~/features/coaching/schemas";
import { helpQuery, helpReport } from "~/features/coaching/schemas";
import { programmes } from "~/features/school/server/tables";
import type { Enrolment } from "~/features/training/server/enrolments";
import { currentSeatId, enrolments } from "~/features/training/server/tables";
import type { ActorScope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { absenceQuestions, helpGiven } from "./tables";

interface Fact {
  /** One person in one programme. */
  journey: string;
  barrier: Barrier | null;
  /** Null for an answer about an absence. */
  kind: string | null;
  costCents: number;
  status: Enrolment["status"] | null;
}

async function readFacts({ db, actor }: ActorScope, { course, from, to }: z.output<typeof helpQuery>): Promise<Fact[]> {
  const { rows } = await db.execute<Fact & Record<string, unknown>>(sql`
    select f.candidate_id || ' ' || f.programme_id as journey, f.barrier, f.kind, f.cost_cents as "costCents",
      (select status from ${enrolments} seat where seat.id = ${currentSeatId(sql`f.candidate_id`, sql`f.programme_id`)}) as status
    from (
      select candidate_id, programme_id, barrier, kind, cost_cents, given_on as day from ${helpGiven}
      union all select candidate_id, programme_id, barrier, null, 0, day from ${absenceQuestions} where barrier is not null) f
    where ${and(
      journeyWithin(actor, sql`f.candidate_id`, sql`f.programme_id`),
      course ? sql`f.programme_id in (select id from ${programmes} where code = ${course})` : undefined,
      from ? sql`f.day >= ${from}` : undefined,
      to ? sql`f.day <= ${to}` : undefined,
    )}`);
  return rows;
}

const costOf = (facts: Fact[]): number => facts.reduce((sum, { costCents }) => sum + costCents, 0);

function stayingOf(id: string, label: string, facts: Fact[]): Staying[] {
  const statuses = [...new Map(facts.map(({ journey, status }) => [journey, status])).values()];
  const count = (...wanted: Fact["status"][]): number => statuses.filter((status) => wanted.includes(status)).length;
  const figures = {
    enrolled: count("enrolled"),
    graduated: count("graduated"),
    deferred: count("deferred"),
    left: count("withdrawn", "not_completed"),
  };
  return facts.length > 0 ? [{ id, label, people: statuses.length, ...figures, costCents: costOf(facts) }] : [];
}

export const getHelpReport = procedure({
  access: ["notes.coaching"],
  route: "GET /reports/help",
  summary: "See who stayed, by barrier and by kind of help. It does not show that help was the cause",
})
  .input(helpQuery)
  .output(helpReport)
  .handler(async ({ input, context }) => {
    const facts = await readFacts(context, input);
    return {
      byBarrier: Object.entries(BARRIERS).flatMap(([code, label]) => {
        const its = facts.filter(({ barrier }) => barrier === code);
        const helped = new Set(its.flatMap(({ kind, journey }) => (kind ? journey : [])));
        return [
          ...stayingOf(
            `${code} helped`,
            `${label}, helped with it`,
            its.filter(({ journey }) => helped.has(journey)),
          ),
          ...stayingOf(
            code,
            `${label}, no help recorded`,
            its.filter(({ journey }) => !helped.has(journey)),
          ),
        ];
      }),
      byKind: Object.entries(HELP_KINDS).flatMap(([code, label]) =>
        stayingOf(
          code,
          label,
          facts.filter(({ kind }) => kind === code),
        ),
      ),
      costCents: costOf(facts),
    };
  });
