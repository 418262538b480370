import { and, eq, exists, isNull, lte, sql } from "drizzle-orm";
import { cohortWithin } from "~/features/accounts/server/reach";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { cohorts } from "~/features/school/server/tables";
import { trainingAttention } from "~/features/training/roster-schemas";
import { idsOf } from "~/platform/grouping";
import { fullName } from "~/platform/names";
import { may } from "~/platform/permissions";
import { isAnyOf } from "~/platform/server/database/bulk";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { visibleCohorts } from "./access";
import { ownOpenRegisters } from "./attendance/open-registers";
import { notReleased } from "./enrolments";
import { findConcernsIn } from "./marks";
import { enrolments } from "./tables";

const MOST_LISTED = 10;

export const getTrainingAttention = procedure({
  access: ["cohorts.read", "cohorts.teach", "payments.read"],
  route: "GET /reports/training",
  summary:
    "Running cohorts with students falling behind, registers to take, finished cohorts still to close, and refunds to decide",
})
  .output(trainingAttention)
  .handler(async ({ context }) => {
    const { db, actor } = context;
    const today = await schoolToday(context);
    const enrolled = db
      .select()
      .from(enrolments)
      .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
      .where(and(eq(enrolments.cohortId, cohorts.id), eq(enrolments.status, "enrolled"), isNull(candidates.erasedAt)));
    const begun = await db
      .select()
      .from(cohorts)
      .where(and(lte(cohorts.startsOn, today), exists(enrolled), visibleCohorts(actor)))
      .orderBy(cohorts.endsOn, cohorts.name);
    const running = begun.filter(({ endsOn }) => endsOn >= today);
    const concerns = await findConcernsIn(context, running);
    const counted = running.map((row) => ({ ...row, students: concerns.get(row.id)?.size ?? 0 }));
    const slipping = running.flatMap((cohort) =>
      [...(concerns.get(cohort.id) ?? [])].map(([id, theirs]) => ({
        id,
        cohortId: cohort.id,
        cohort: cohort.name,
        concerns: theirs,
      })),
    );
    const named = await db
      .select({ id: candidates.id, name: candidateName, ownerId: candidates.ownerId })
      .from(candidates)
      .where(isAnyOf(candidates.id, idsOf(slipping)));
    const people = new Map(named.map((person) => [person.id, person]));
    const atRisk = slipping
      .map((row) => ({ ...row, name: people.get(row.id)?.name ?? "", own: people.get(row.id)?.ownerId === actor.id }))
      .sort(
        (a, b) =>
          Number(b.own) - Number(a.own) || b.concerns.length - a.concerns.length || a.name.localeCompare(b.name),
      );
    const withdrawn = await db
      .select({ id: candidates.id, first: candidates.first, last: candidates.last })
      .from(enrolments)
      .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
      .where(
        and(
          eq(enrolments.refund, "undecided"),
          notReleased,
          isNull(candidates.erasedAt),
          may(actor, "payments.read") ? cohortWithin(actor, enrolments.cohortId) : sql`false`,
        ),
      )
      .orderBy(enrolments.endedAt)
      .limit(MOST_LISTED);
    return {
      behind: counted.filter(({ students }) => students > 0),
      atRisk: atRisk.slice(0, MOST_LISTED),
      registers: await ownOpenRegisters(context),
      toClose: begun.filter(({ endsOn }) => endsOn < today && may(actor, "seats.manage")).slice(0, MOST_LISTED),
      refunds: withdrawn.map((person) => ({ id: person.id, name: fullName(person) })),
    };
  });
