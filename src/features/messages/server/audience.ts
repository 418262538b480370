import type { SQL } from "drizzle-orm";
import { and, eq, gte, inArray, isNull, or, sql } from "drizzle-orm";
import { z } from "zod";
import type { Candidate } from "~/features/candidates/server/access";
import { findCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import type { AnnouncementInput, MessageText } from "~/features/messages/schemas";
import { staffListQuery } from "~/features/records/list-schemas";
import { savedViews } from "~/features/records/server/tables";
import { cohorts, programmes } from "~/features/school/server/tables";
import { candidateFilters } from "~/features/talent/server/list";
import { findCohort, visibleCohorts } from "~/features/training/server/access";
import { currentSeatId, enrolments } from "~/features/training/server/tables";
import { byId } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { formNames, parseForm } from "~/platform/parse-form";
import type { ActorScope, Scope } from "~/platform/server/context";
import { found, invalid } from "~/platform/server/errors";
import { demand, procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { speech } from "~/platform/speech";
import { fillIn } from "~/platform/text-marks";
import { written } from "~/platform/words";
import type { AnnouncementRow } from "./tables";
import { unsubscribes } from "./tables";
// Whom an announcement reaches.

export const WRITERS = ["messages.send", "cohorts.teach"] as const;

export type Audience = Pick<AnnouncementRow, "candidateId" | "cohortId" | "query" | "audience">;

export async function chooseAudience(
  scope: ActorScope,
  { candidateId, cohortId, viewId }: AnnouncementInput,
): Promise<Audience> {
  const none = { candidateId: null, cohortId: null, query: null };
  if ([candidateId, cohortId, viewId].filter(Boolean).length !== 1)
    throw invalid("cohortId", "Please choose one person, cohort or view to write to.");
  if (cohortId) return { ...none, cohortId, audience: (await findCohort(scope, cohortId, "messages.send")).name };
  demand(scope, "messages.send");
  if (candidateId) return { ...none, candidateId: (await findCandidate(scope, candidateId)).id, audience: "" };
  const usable = and(
    eq(savedViews.id, viewId ?? ""),
    or(eq(savedViews.userId, scope.actor.id), eq(savedViews.shared, true)),
  );
  const { name, query } = found(await scope.db.select().from(savedViews).where(usable));
  return { ...none, query, audience: name };
}

/** A condition on `candidates`, by what the writer may see now. */
export async function reachedBy(
  scope: ActorScope,
  { candidateId, cohortId, query }: Audience,
): Promise<SQL | undefined> {
  const { db, actor } = scope;
  if (cohortId) {
    await findCohort(scope, cohortId, "messages.send");
    const seats = db
      .select({ id: enrolments.candidateId })
      .from(enrolments)
      .where(and(eq(enrolments.cohortId, cohortId), eq(enrolments.status, "enrolled")));
    return and(isNull(candidates.erasedAt), inArray(candidates.id, seats));
  }
  demand(scope, "messages.send");
  if (query === null) return candidateId ? visibleCandidate(actor, candidateId) : sql`false`;
  // A list drops a filter that it cannot read. Here that would write to more people than were meant.
  const parsed = parseForm(formNames(new URLSearchParams(query)), staffListQuery);
  if (parsed.problem) throw invalid("viewId", "This view has a filter that no longer works. Please save it again.");
  return candidateFilters(db, actor, parsed.value);
}

export const hasUnsubscribed: SQL<boolean> = sql`exists (select from ${unsubscribes} where ${unsubscribes}.candidate_id = ${candidates}.id)`;

export type Addressee = Pick<Candidate, "id" | "first" | "last" | "email" | "phone" | "language"> & {
  program: string;
  cohort: string | null;
  unsubscribed: boolean;
};

export function readAddressees({ db }: Scope, which: SQL | undefined, { cohortId }: Audience): Promise<Addressee[]> {
  const { id, first, last, email, phone, language } = candidates;
  const theirCohort =
    cohortId ??
    sql`(select seat.cohort_id from ${enrolments} seat where seat.id = ${currentSeatId(sql`${candidates}.id`, sql`${candidates}.programme_id`)})`;
  return db
    .select({
      id,
      first,
      last,
      email,
      phone,
      language,
      program: programmes.name,
      cohort: cohorts.name,
      unsubscribed: hasUnsubscribed,
    })
    .from(candidates)
    .leftJoin(cohorts, eq(cohorts.id, theirCohort))
    .innerJoin(programmes, eq(programmes.id, cohortId ? cohorts.programmeId : candidates.programmeId))
    .where(and(which, isNull(candidates.erasedAt)));
}

/** Call it in their language. */
export function copyFor(
  message: MessageText,
  { first, last, program, cohort }: Addressee,
  school: string,
): { subject: string; text: string } {
  const { subject, text } = message.translations.find(({ language }) => language === speech().language) ?? message;
  const values = { first, last, school, program: written(program), cohort: written(cohort ?? program) };
  return { subject: fillIn(subject, values).replace(/\s+/g, " "), text: fillIn(text, values) };
}

export const listWritableCohorts = procedure({
  access: WRITERS,
  route: "GET /announcement-cohorts",
  summary: "List the cohorts that one can write to: those that have students, or are still to end",
})
  .output(listOf(byId.extend({ name: z.string() })))
  .handler(async ({ context }) => {
    const { db, actor } = context;
    const isLive = or(
      gte(cohorts.endsOn, await schoolToday(context)),
      sql`${cohorts.id} in (select cohort_id from ${enrolments} where status = 'enrolled')`,
    );
    const items = await db
      .select()
      .from(cohorts)
      .where(and(visibleCohorts(actor, "messages.send"), isLive))
      .orderBy(cohorts.startsOn, cohorts.name);
    return { items, total: items.length };
  });
