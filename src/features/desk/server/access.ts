import { and, eq, isNotNull, or, type SQL, sql } from "drizzle-orm";
import { organizationPath } from "~/features/accounts/paths";
import { holds, personWithin } from "~/features/accounts/server/reach";
import type { Colleague } from "~/features/accounts/server/staff";
import { readStaff } from "~/features/accounts/server/staff";
import { organizations, users } from "~/features/accounts/server/tables";
import { recordPath } from "~/features/candidates/paths";
import { visibleCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { fullName } from "~/platform/names";
import { may, type Rights } from "~/platform/permissions";
import type { ActorTransaction, Scope } from "~/platform/server/context";
import { found, invalid, notFound } from "~/platform/server/errors";
import { notes, tasks } from "./tables";

/** A member of staff, whether or not it is they who ask. */
export type Reader = Rights & { id: string };

export interface Topic {
  candidateId?: string | null | undefined;
  organizationId?: string | null | undefined;
}

function topicIsOpen(reader: Reader, table: typeof notes | typeof tasks): SQL {
  const person = and(isNotNull(table.candidateId), personWithin(reader, table.candidateId));
  return (
    or(
      may(reader, "people.read") ? person : undefined,
      may(reader, "hiring.read") ? isNotNull(table.organizationId) : undefined,
    ) ?? sql`false`
  );
}

/** For a query that has found its people already. */
export function inAudience(reader: Reader): SQL {
  const coaches = may(reader, "notes.coaching") ? eq(notes.visibility, "coaches") : undefined;
  const own = and(eq(notes.visibility, "me"), eq(notes.authorId, reader.id));
  return sql`${or(eq(notes.visibility, "staff"), coaches, own)}`;
}

export function visibleNotes(reader: Reader): SQL {
  return sql`${and(inAudience(reader), topicIsOpen(reader, notes))}`;
}

/** A task about somebody is open to all who can open them. Any other is between its maker and its assignee. */
export function visibleTasks(reader: Reader): SQL {
  if (!may(reader, "tasks.use")) return sql`false`;
  const aboutNobody = sql`num_nonnulls(${tasks.candidateId}, ${tasks.organizationId}) = 0`;
  const own = or(eq(tasks.assigneeId, reader.id), eq(tasks.createdById, reader.id));
  return sql`${or(topicIsOpen(reader, tasks), and(aboutNobody, own))}`;
}

export async function canOpen(scope: Scope, reader: Reader, { candidateId, organizationId }: Topic): Promise<boolean> {
  if (candidateId) return may(reader, "people.read") && (await holds(scope, personWithin(reader, candidateId)));
  return !organizationId || may(reader, "hiring.read");
}

/** Keeps it from being erased or merged away until the caller commits. Returns its name. */
export async function lockTopic(scope: ActorTransaction, { candidateId, organizationId }: Topic): Promise<string> {
  if (candidateId) return fullName(await lockCandidate(scope, visibleCandidate(scope.actor, candidateId)));
  if (!organizationId) return "";
  if (!may(scope.actor, "hiring.read")) throw notFound();
  return found(await scope.db.select().from(organizations).where(eq(organizations.id, organizationId)).for("key share"))
    .name;
}

export function pathOfTopic({ candidateId, organizationId }: Topic): string {
  return candidateId ? recordPath(candidateId) : organizationPath(organizationId ?? "");
}

/** One with an open account who can open what it is about. It fails beside `field`. */
export async function chooseColleague(scope: Scope, id: string, topic: Topic, field: string): Promise<Colleague> {
  const [colleague] = await readStaff(scope, eq(users.id, id));
  if (!colleague) throw invalid(field, "Please choose a member of staff whose account is open.");
  if (!(await canOpen(scope, colleague, topic))) throw invalid(field, `${colleague.name} cannot open this record.`);
  return colleague;
}
