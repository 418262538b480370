import { and, eq, gte, inArray, isNotNull, isNull, lt, not, or, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { Temporal } from "temporal-polyfill";
import { shownToEmployers } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { notReleased } from "~/features/training/server/enrolments";
import { enrolments, grades } from "~/features/training/server/tables";
import { DAY_MS } from "~/platform/durations";
import type { Scope } from "~/platform/server/context";
import { touchedSince } from "~/platform/server/database/row-changes";
import { personalTables } from "~/platform/server/feature";
import type { Expiry } from "~/platform/server/table-rules";
import { expectedBack, hasRows } from "./standing";
import { isHeld } from "./tables";

export const PEOPLE = ["applicants", "students"] as const;

export type PeopleKind = (typeof PEOPLE)[number];

function monthsBefore(now: Date, months: number): Date {
  const then = Temporal.Instant.fromEpochMilliseconds(+now).toZonedDateTimeISO("UTC").subtract({ months });
  return new Date(then.epochMilliseconds);
}

const RECORD = { candidateId: candidates.id, userId: candidates.userId, email: candidates.email };

/** Conditions on `candidates`: they have done something since then, or something of theirs is going on. */
function signsOfLife(scope: Scope, cutoff: Date, today: string): SQL[] {
  return personalTables(scope).flatMap(({ table, activity }) => {
    if (!activity) return [];

    const lately = and(activity.only, or(...activity.times.map((time) => gte(time, cutoff))));
    const dated = activity.days?.map((day) => gte(day, cutoff.toISOString().slice(0, 10))) ?? [];
    const signs = or(lately, ...dated, activity.ongoing?.(scope.now, today));
    const namings = activity.alsoOf ? [activity.of, activity.alsoOf] : [activity.of];
    return namings.map(
      ([column, by]) => sql`exists (select from ${table} where ${and(eq(column, RECORD[by]), signs)})`,
    );
  });
}

/** Somebody who was imported may have grades without ever having had a seat here. */
const wasStudent = sql`(${hasRows(enrolments, notReleased)} or ${hasRows(grades)}
  or ${not(inArray(candidates.stage, ["new", "applied", "assessed", "rejected", "withdrew"]))})`;

/** It dates somebody who was imported. A record without one counts from the day on which it was made. */
const hasPastSeat = hasRows(enrolments, and(notReleased, isNotNull(enrolments.endedAt)));

/** A record that has just been imported, merged or edited may be half done, and nobody has seen it in the preview. */
const GRACE_MS = 30 * DAY_MS;

/** Which candidates a period takes. The preview and the job both ask this. */
export function duePeople(scope: Scope, kind: PeopleKind, months: number, today: string): SQL | undefined {
  const cutoff = monthsBefore(scope.now, months);
  const reasonsToStay = [
    isHeld(candidates.id, "id"),
    expectedBack,
    shownToEmployers,
    touchedSince(candidates.id, new Date(+scope.now - GRACE_MS)),
    ...signsOfLife(scope, cutoff, today),
  ];
  return and(
    isNull(candidates.erasedAt),
    or(lt(candidates.createdAt, cutoff), hasPastSeat),
    kind === "students" ? wasStudent : not(wasStudent),
    ...reasonsToStay.map(not),
  );
}

export type DueRows = Expiry & { table: PgTable; which: SQL | undefined };

const HELD_BY = { candidateId: "id", userId: "user_id", email: "email" } as const;

/** Which rows of which tables a period takes. */
export function dueRows(scope: Scope, period: Expiry["period"], months: number): DueRows[] {
  const cutoff = monthsBefore(scope.now, months);
  return personalTables(scope).flatMap(({ table, expiry }) => {
    if (expiry?.period !== period) return [];
    const unheld = expiry.about.map(([column, by]) => not(isHeld(column, HELD_BY[by])));
    return { ...expiry, table, which: and(lt(expiry.since, cutoff), expiry.only, ...unheld) };
  });
}
