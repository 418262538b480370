import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { shownToEmployers } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { visibleInterview } from "~/features/interviews/server/access";
import { CHANGES } from "~/features/interviews/server/book";
import { changeInterview } from "~/features/interviews/server/changes";
import { findDetails, lockDetails } from "~/features/interviews/server/details";
import { mailPanelChange } from "~/features/interviews/server/mail";
import type { ChatLine } from "~/features/room/protocol";
import { chatInput, linkInput, padRun, padRunInput, room } from "~/features/room/schemas";
import { summarize } from "~/features/talent/server/summaries";
import { byId, DONE, done } from "~/platform/fields";
import { type ActorScope, inTransaction } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { enforceLimit } from "~/platform/server/rate-limit";
import { findOpenRoom, mayJoin, ROOM_ROLES } from "./access";
import { announce } from "./bus";
import { readPad } from "./pad";
import { peopleIn } from "./seats";
import { chatLines } from "./tables";

async function nameOf({ db, actor }: ActorScope): Promise<string> {
  return onlyRow(await db.select().from(users).where(eq(users.id, actor.id))).name;
}

async function say(scope: ActorScope, interviewId: string, said: Omit<ChatLine, "author">): Promise<void> {
  const line = { ...said, author: await nameOf(scope) };
  const { rowCount } = await scope.db
    .insert(chatLines)
    .values({ ...line, interviewId, sentAt: scope.now })
    .onConflictDoNothing();
  if (rowCount) await announce(scope, { interviewId, message: { type: "chat", line } });
}

export const getRoom = procedure({
  access: ROOM_ROLES,
  route: "GET /interviews/{id}/room",
  summary: "Read who is in an interview's room, and its code pad",
})
  .input(byId)
  .output(room)
  .handler(async ({ input, context }) => {
    const { db, actor, now } = context;
    const details = await findDetails(context, visibleInterview(actor, input.id));
    const joins = mayJoin(details, actor, now);
    const shown = joins && actor.role !== "student" && actor.organizationApproved;
    const rows = shown
      ? await db
          .select()
          .from(candidates)
          .where(and(eq(candidates.id, details.candidateId), shownToEmployers))
      : [];
    const [candidate = null] = await summarize(db, actor, rows);
    return {
      mayJoin: joins,
      mayGiveLink: joins && actor.role !== "student",
      present: (await peopleIn(context, details.id))
        .filter(({ userId }) => userId !== actor.id)
        .map(({ name }) => name),
      pad: await readPad(context, details.id),
      // HR may open none of a profile's files.
      candidate: candidate && actor.role === "hr" ? { ...candidate, photoUrl: null } : candidate,
    };
  });

export const sendChat = procedure({
  access: ROOM_ROLES,
  route: "POST /interviews/{id}/room/chat",
  summary: "Write to everybody in the room",
  limit: { name: "chat", max: 600, minutes: 60 },
})
  .input(chatInput)
  .output(done)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const { id: interviewId } = await findOpenRoom(scope, input.id);
      await say(scope, interviewId, { id: input.lineId, text: input.text });
      return DONE;
    }),
  );

export const giveLink = procedure({
  access: ["employer", "hr"],
  route: "PUT /interviews/{id}/room/link",
  summary: "Move an interview to a meeting link, and tell everybody",
  audit: "interview.panel_changed",
})
  .input(linkInput)
  .output(done)
  .handler(async ({ input: { id, meetingUrl }, context }) => {
    const before = await lockDetails(context, visibleInterview(context.actor, id));
    if (!mayJoin(before, context.actor, context.now)) throw notFound();
    context.about({ candidateId: before.candidateId, targetId: id });
    await announce(context, { interviewId: id, message: { type: "link", url: meetingUrl } });
    if (before.meetingUrl === meetingUrl) return DONE;
    await enforceLimit(context, CHANGES, id);
    const after = await changeInterview(context, id, { meetingUrl, sequence: before.sequence + 1 });
    // The chat and the mail reach those who are out of the room just now.
    await say(context, id, { id: randomUUID(), text: `We meet at ${meetingUrl}` });
    if (after.status === "booked") await mailPanelChange(context, after, []);
    return DONE;
  });

export const runPad = procedure({
  access: ROOM_ROLES,
  route: "POST /interviews/{id}/room/run",
  summary: "Run code in the sandbox, and show the result to everybody in the room",
  limit: { name: "pad-runs", max: 30, minutes: 5 },
})
  .input(padRunInput)
  .output(padRun)
  .handler(async ({ input: { id, ...program }, context }) => {
    const { id: interviewId } = await findOpenRoom(context, id);
    const execution = onlyRow(await context.services.sandbox.run(program, [""], "waiting"));
    await announce(context, {
      interviewId,
      message: { type: "run", run: { ...execution, by: await nameOf(context) } },
    });
    return execution;
  });
