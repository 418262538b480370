import { and, asc, desc, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { ANSWER_DAYS } from "~/features/privacy/labels";
import { declineInput, erasureRequest, requestQuery } from "~/features/privacy/schemas";
import { DAY_MS } from "~/platform/durations";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { conflict, found } from "~/platform/server/errors";
import { deliversMail } from "~/platform/server/mail/outbox";
import type { Person } from "~/platform/server/person-rows";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { erasePerson } from "./erasure";
import { mailDeclined, mailRequestReceived } from "./mail";
import { auditSubject, lockPerson } from "./person";
import { beingHired, inTraining } from "./standing";
import { erasureRequests, isHeld } from "./tables";

const isOpen = eq(erasureRequests.state, "open");
const openFor = ({ email }: Person): SQL | undefined => and(isOpen, eq(erasureRequests.email, email));

/** Somebody without a record has no row to lock. */
async function takeTurn({ db }: Scope, email: string): Promise<void> {
  await db.execute(sql`select pg_advisory_xact_lock(hashtextextended(${`erasure ${email}`}, 0))`);
}

export async function openRequest(scope: Scope, person: Person, note: string | undefined): Promise<typeof DONE> {
  const { db, now } = scope;
  await takeTurn(scope, person.email);
  if (await db.$count(erasureRequests, openFor(person))) return DONE;
  const dueOn = await schoolToday({ ...scope, now: new Date(+now + ANSWER_DAYS * DAY_MS) });
  await db.insert(erasureRequests).values({ email: person.email, note: note || null, requestedAt: now, dueOn });
  await mailRequestReceived(scope, person, dueOn);
  return DONE;
}

export async function withdrawRequest({ db, now }: Scope, person: Person): Promise<typeof DONE> {
  await db.update(erasureRequests).set({ state: "withdrawn", closedAt: now }).where(openFor(person));
  return DONE;
}

/** Locks the person and then the request, in the order that Delete Candidate does. */
async function lockAsker(scope: TransactionScope, id: string): Promise<Person> {
  const read = () => scope.db.select().from(erasureRequests).where(eq(erasureRequests.id, id));
  const { email } = found(await read());
  if (email) await takeTurn(scope, email);
  const person = email ? await lockPerson(scope, email) : undefined;
  const request = found(await read().for("update"));
  if (request.state === "withdrawn") throw conflict("They have taken this request back.");
  if (request.state !== "open" || !person) throw conflict("This request has already been answered.");
  if (request.email !== email) throw conflict("Their address has just changed. Please look at the request again.");
  return person;
}

export const listErasureRequests = procedure({
  access: ["privacy.manage"],
  route: "GET /erasure-requests",
  summary: "List requests for erasure: the waiting ones by the date due, then the latest",
})
  .input(requestQuery)
  .output(listOf(erasureRequest))
  .handler(async ({ input, context }) => {
    const { db, now } = context;
    const { dueOn, email, requestedAt, state } = erasureRequests;
    const today = await schoolToday(context);
    const select = () =>
      db
        .select({
          ...getTableColumns(erasureRequests),
          overdue: sql<boolean>`${isOpen} and ${dueOn} < ${today}`,
          candidate: { id: candidates.id, name: candidateName },
          held: isHeld(candidates.id, "id"),
          inTraining,
          beingHired: beingHired(now, today),
        })
        .from(erasureRequests)
        .leftJoin(candidates, eq(candidates.email, email))
        .where(
          and(input.state && eq(state, input.state), matchesWords([email, candidates.first, candidates.last], input.q)),
        )
        .$dynamic();
    const order = [sql`case when ${isOpen} then ${requestedAt} end`, desc(requestedAt), asc(erasureRequests.id)];
    return fetchPage(db, select, order, input);
  });

export const carryOutErasure = procedure({
  access: ["privacy.manage"],
  route: "POST /erasure-requests/{id}/erasure",
  summary: "Erase whoever made the request, and tell them. 409 under a legal hold",
  audit: "erasure.carried_out",
})
  .input(byId)
  .output(z.object({ mailed: z.boolean().describe("False where mail is not delivered: tell them yourself.") }))
  .handler(async ({ input, context }) => {
    const person = await lockAsker(context, input.id);
    context.about({ ...auditSubject(person), targetId: input.id });
    await erasePerson(context, person);
    return { mailed: deliversMail(context.services) };
  });

export const declineErasure = procedure({
  access: ["privacy.manage"],
  route: "POST /erasure-requests/{id}/refusal",
  summary: "Decline a request for erasure, and mail the reason",
  audit: "erasure.declined",
})
  .input(declineInput)
  .output(done)
  .handler(async ({ input: { id, reason }, context }) => {
    const person = await lockAsker(context, id);
    context.about({ ...auditSubject(person), targetId: id });
    await context.db
      .update(erasureRequests)
      .set({ state: "declined", reason, closedAt: context.now })
      .where(openFor(person));
    await mailDeclined(context, person, reason);
    return DONE;
  });
