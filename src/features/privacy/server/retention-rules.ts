import { and, eq, gte, inArray, isNull, lt, ne, not, or, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { Temporal } from "temporal-polyfill";
import { sessions } from "~/features/accounts/server/tables";
import { admissionCases, applications, decisions, waitlist } from "~/features/admissions/server/tables";
import { attempts } from "~/features/assessments/server/tables";
import { shownToEmployers } from "~/features/candidates/server/access";
import { candidates, consents, stageEvents } from "~/features/candidates/server/tables";
import { internshipApplications, messages } from "~/features/inbox/server/tables";
import { interviews } from "~/features/interviews/server/tables";
import { orders, purchaseLinks } from "~/features/payments/server/tables";
import { documents, followUps, offers, placements } from "~/features/placements/server/tables";
import type { Retained } from "~/features/privacy/labels";
import { enrolments, grades } from "~/features/training/server/tables";
import { auditLog, mail } from "~/platform/server/tables";
import { beingHired, expectedBack, hasRows, inTraining } from "./standing";
import { isHeld } from "./tables";

export const PEOPLE = ["applicants", "students"] as const;

export type PeopleKind = (typeof PEOPLE)[number];

export function monthsBefore(now: Date, months: number): Date {
  const then = Temporal.Instant.fromEpochMilliseconds(+now).toZonedDateTimeISO("UTC").subtract({ months });
  return new Date(then.epochMilliseconds);
}

/** When something happened that shows a person to be still around. */
const SIGNS_OF_LIFE: [PgTable & { candidateId: PgColumn }, ...PgColumn[]][] = [
  [stageEvents, stageEvents.at],
  [consents, consents.at],
  [applications, applications.submittedAt],
  [attempts, attempts.startedAt, attempts.submittedAt],
  [decisions, decisions.decidedAt],
  [enrolments, enrolments.enrolledAt, enrolments.endedAt],
  [grades, grades.recordedAt],
  [purchaseLinks, purchaseLinks.createdAt],
  [orders, orders.paidAt],
  [interviews, interviews.offeredAt, interviews.startsAt],
  [offers, offers.madeAt, offers.endedAt],
  [placements, placements.recordedAt],
  [followUps, followUps.answeredAt],
  [documents, documents.sentAt],
];

function activeSince(cutoff: Date): SQL[] {
  const any = (table: PgTable, ...conditions: SQL[]): SQL =>
    sql`exists (select from ${table} where ${and(...conditions)})`;
  return [
    ...SIGNS_OF_LIFE.map(([table, ...times]) => hasRows(table, or(...times.map((time) => gte(time, cutoff))))),
    ...[messages, waitlist, internshipApplications].map((table) =>
      any(table, eq(table.email, candidates.email), gte(table.createdAt, cutoff)),
    ),
    any(auditLog, eq(auditLog.actorId, candidates.userId), gte(auditLog.at, cutoff)),
    any(sessions, eq(sessions.userId, candidates.userId), gte(sessions.lastActiveAt, cutoff)),
  ];
}

/** Somebody who was imported may have grades without ever having had a seat here. */
const wasStudent = sql`(${hasRows(enrolments, ne(enrolments.status, "released"))} or ${hasRows(grades)}
  or ${not(inArray(candidates.stage, ["new", "applied", "assessed", "rejected", "withdrew"]))})`;

/** Which candidates a period takes. The preview and the job both ask this. */
export function duePeople(kind: PeopleKind, months: number, now: Date, today: string): SQL | undefined {
  const cutoff = monthsBefore(now, months);
  const reasonsToStay = [
    isHeld(candidates.id, "id"),
    inTraining,
    expectedBack,
    shownToEmployers,
    beingHired(now, today),
    hasRows(placements, and(isNull(placements.ending), gte(placements.startsOn, today))),
    hasRows(admissionCases, inArray(admissionCases.state, ["ready", "held", "reserved"])),
    ...activeSince(cutoff),
  ];
  return and(
    isNull(candidates.erasedAt),
    lt(candidates.createdAt, cutoff),
    kind === "students" ? wasStudent : not(wasStudent),
    ...reasonsToStay.map(not),
  );
}

export interface DueRows {
  table: PgTable & { id: PgColumn };
  which: SQL | undefined;
}

/** It tells when somebody was last active, however short the log's own period is. */
const isLastSignIn = sql`(${auditLog.action} = 'session.started' and not exists (
  select from ${auditLog} later where later.actor_id = ${auditLog.actorId} and later.action = 'session.started'
  and later.at > ${auditLog.at}))`;

export const DUE_ROWS: Record<Exclude<Retained, PeopleKind>, (cutoff: Date) => DueRows[]> = {
  inbox: (cutoff) =>
    [messages, waitlist, internshipApplications].map((table) => ({
      table,
      which: and(lt(table.createdAt, cutoff), not(isHeld(table.email, "email"))),
    })),
  mail: (cutoff) => {
    const held = [
      isHeld(mail.candidateId, "id"),
      isHeld(mail.userId, "user_id"),
      isHeld(mail.recipient, "email"),
      isHeld(mail.quotes, "email"),
    ];
    return [{ table: mail, which: and(lt(mail.createdAt, cutoff), ne(mail.status, "queued"), ...held.map(not)) }];
  },
  audit: (cutoff) => {
    const held = [
      isHeld(auditLog.candidateId, "id"),
      isHeld(auditLog.userId, "user_id"),
      isHeld(auditLog.actorId, "user_id"),
    ];
    return [{ table: auditLog, which: and(lt(auditLog.at, cutoff), not(isLastSignIn), ...held.map(not)) }];
  },
};
