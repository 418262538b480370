import { and, eq } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { shownToEmployers } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { visibleInterview } from "~/features/interviews/server/access";
import { findDetails } from "~/features/interviews/server/details";
import { chatInput, padRun, padRunInput, room } from "~/features/room/schemas";
import { summarize } from "~/features/talent/server/summaries";
import { byId, DONE, done } from "~/platform/fields";
import { type ActorScope, inTransaction } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { procedure } from "~/platform/server/procedure";
import { findOpenRoom, mayJoin, ROOM_ROLES } from "./access";
import { announce } from "./bus";
import { readPad } from "./pad";
import { peopleIn } from "./seats";
import { chatLines } from "./tables";

async function nameOf({ db, actor }: ActorScope): Promise<string> {
  return onlyRow(await db.select().from(users).where(eq(users.id, actor.id))).name;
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
    return {
      mayJoin: joins,
      present: (await peopleIn(context, details.id))
        .filter(({ userId }) => userId !== actor.id)
        .map(({ name }) => name),
      pad: await readPad(context, details.id),
      candidate: (await summarize(db, actor, rows))[0] ?? null,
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
      const line = { id: input.lineId, author: await nameOf(scope), text: input.text };
      const { rowCount } = await scope.db
        .insert(chatLines)
        .values({ ...line, interviewId, sentAt: scope.now })
        .onConflictDoNothing();
      if (rowCount) await announce(scope, { interviewId, message: { type: "chat", line } });
      return DONE;
    }),
  );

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
