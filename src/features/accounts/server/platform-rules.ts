import type { SQL } from "drizzle-orm";
import { and, eq, isNotNull, isNull, ne, not, notExists, notLike, or, sql } from "drizzle-orm";
import { actionLabel } from "~/platform/audit-labels";
import type { Scope } from "~/platform/server/context";
import { personalTables } from "~/platform/server/feature";
import { deleteFiles } from "~/platform/server/files/stored-files";
import type { Person } from "~/platform/server/person-rows";
import { rowsOf } from "~/platform/server/person-rows";
import type { Copy, TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, kept, NO_TRACE, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import * as platformTables from "~/platform/server/tables";
import { auditLog, files, links, mail } from "~/platform/server/tables";
import { organizations, users } from "./tables";

/** An admin or a partner can join the waitlist too. The mail that they get at work is about other people. */
function mailTo({ db }: Scope, { email }: Person): SQL | undefined {
  const atWork = db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.email, email), ne(users.role, "student")));
  const aboutNobody = and(isNull(mail.candidateId), isNull(mail.userId), isNull(mail.quotes));
  return and(eq(mail.recipient, email), or(aboutNobody, notExists(atWork)));
}

/** To their address, or to one that they had before. Mail about them to others is those people's. */
export function ownMail(person: Person, scope: Scope): SQL | undefined {
  const toNoAccount = sql`not exists (select from ${users} where ${users.email} = ${mail.recipient})`;
  return or(
    mailTo(scope, person),
    and(eq(mail.candidateId, person.candidateId), isNull(mail.userId), isNull(mail.quotes), toNoAccount),
  );
}

/** With those that rows of other tables hold for them. */
export function ownFiles(person: Person, scope: Scope, copy: Copy): SQL | undefined {
  // An array, so that each part can use an index.
  const held = personalTables(scope).flatMap((rule) =>
    rule.files ? sql`${files.id} = any(array(${rule.files(person)}))` : [],
  );
  const allowed = personalTables(scope).flatMap(({ confidentialFiles }) =>
    confidentialFiles && copy !== "school" ? sql`${files.id}::text not in (${confidentialFiles(person)})` : [],
  );
  return or(and(rowsOf(files, person), ...allowed), ...held);
}

async function readActivity({ db }: Scope, person: Person): Promise<object[]> {
  const rows = await db
    .select({ at: auditLog.at, action: auditLog.action, actorId: auditLog.actorId, organization: organizations.name })
    .from(auditLog)
    .leftJoin(organizations, eq(organizations.id, auditLog.organizationId))
    .where(
      and(
        or(rowsOf(auditLog, person), person.userId ? eq(auditLog.actorId, person.userId) : undefined),
        notLike(auditLog.action, "legal_hold.%"),
      ),
    )
    .orderBy(auditLog.id);
  return rows.map(({ at, action, actorId, organization }) => ({
    at,
    action: actionLabel(action),
    by: organization ?? (actorId && (actorId === person.userId ? "You" : "The school")),
  }));
}

/** It tells when somebody was last active, however short the log's own period is. */
const isLastSignIn = sql`(${auditLog.action} = 'session.started' and not exists (
  select from ${auditLog} later where later.actor_id = ${auditLog.actorId} and later.action = 'session.started'
  and later.at > ${auditLog.at}))`;

const SECRETS = { leftOutBecause: "secrets, and the hashes that stand for them" };

/** The platform's tables are declared with the first feature, so they are erased after all that points at them. */
export const PLATFORM_RULES: TableRule[] = rulesFor(platformTables, {
  mail: {
    // To them, and about them to anybody.
    rows: (person, scope) => or(rowsOf(mail, person), eq(mail.quotes, person.email), mailTo(scope, person)),
    erase: "delete",
    download: {
      file: "mail",
      rows: ownMail,
      columns: {
        ...shown("id", "subject", "status", "createdAt", "sentAt"),
        // Bodies hold links that sign people in.
        ...withheld(
          "text",
          "html",
          "ics",
          "replyTo",
          "unsubscribeUrl",
          "recipient",
          "quotes",
          "topic",
          "traceless",
          "position",
          "candidateId",
          "userId",
        ),
      },
    },
    merge: { by: mail.candidateId },
    followAddress: (scope, { person }) =>
      scope.db
        .update(mail)
        .set({ candidateId: person.candidateId })
        .where(and(isNull(mail.candidateId), or(mailTo(scope, person), eq(mail.quotes, person.email)))),
    ...NO_TRACE,
    expiry: {
      ...{ period: "mail", id: mail.id, since: mail.createdAt, only: ne(mail.status, "queued") },
      about: [
        [mail.candidateId, "candidateId"],
        [mail.userId, "userId"],
        [mail.recipient, "email"],
        [mail.quotes, "email"],
      ],
    },
  },
  links: { erase: "delete", download: SECRETS, merge: { by: links.candidateId }, ...NO_TRACE },
  files: {
    erase: { by: (scope, person) => deleteFiles(scope, rowsOf(files, person)) },
    download: {
      file: "files",
      rows: ownFiles,
      columns: { ...shown("id", "name", "contentType", "size", "createdAt"), ...withheld("candidateId", "userId") },
    },
    merge: { by: files.candidateId, label: "Files" },
    ...NO_TRACE,
  },
  auditLog: {
    // What a company did about them would say who hired them.
    beforeErasure: ({ db }, { candidateId }) =>
      db
        .update(auditLog)
        .set({ candidateId: null })
        .where(and(eq(auditLog.candidateId, candidateId), isNotNull(auditLog.organizationId))),
    erase: { leaves: kept("id", "at", "action", "actorId", "organizationId", "candidateId", "userId", "targetId") },
    download: { file: "activity", read: readActivity },
    merge: { by: auditLog.candidateId },
    activity: { of: [auditLog.actorId, "userId"], times: [auditLog.at] },
    history: null,
    expiry: {
      ...{ period: "audit", id: auditLog.id, since: auditLog.at, only: not(isLastSignIn) },
      about: [
        [auditLog.candidateId, "candidateId"],
        [auditLog.userId, "userId"],
        [auditLog.actorId, "userId"],
      ],
    },
  },
  rateLimits: { aboutNobody: "short-lived, and holds only keyed hashes" },
  installation: ABOUT_THE_SCHOOL,
  settings: ABOUT_THE_SCHOOL,
  textVersions: ABOUT_THE_SCHOOL,
  mailWordings: ABOUT_THE_SCHOOL,
  jobWorkers: ABOUT_THE_SCHOOL,
  rowChanges: { aboutNobody: "ids and times" },
});
