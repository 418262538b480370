import type { Room } from "~/features/room/schemas";
import type { Execution } from "~/platform/code";
import { DONE } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import type { RateLimit } from "~/platform/server/rate-limit";
import type { Entrant } from "./access";
import { announce } from "./bus";
import { readPad } from "./pad";
import { peopleIn } from "./seats";
import { chatLines } from "./tables";
// What somebody in a room does for everybody there to see, whichever door they came by.

export const CHAT_LIMIT: RateLimit = { name: "chat", max: 600, minutes: 60 };

export const RUN_LIMIT: RateLimit = { name: "pad-runs", max: 30, minutes: 5 };

export async function writeLine(
  outer: Scope,
  { interviewId, name }: Entrant,
  { lineId, text }: { lineId: string; text: string },
): Promise<typeof DONE> {
  const line = { id: lineId, text, author: name };
  await inTransaction(outer, async (scope) => {
    const { rowCount } = await scope.db
      .insert(chatLines)
      .values({ ...line, interviewId, sentAt: scope.now })
      .onConflictDoNothing();
    if (rowCount) await announce(scope, { interviewId, message: { type: "chat", line } });
  });
  return DONE;
}

export async function runCode(
  scope: Scope,
  { interviewId, name }: Entrant,
  { language, code }: Room["pad"],
): Promise<Execution> {
  const execution = onlyRow(await scope.services.sandbox.run({ language, code }, [""], "waiting"));
  await announce(scope, { interviewId, message: { type: "run", run: { ...execution, by: name } } });
  return execution;
}

export async function roomAsItIs(
  scope: Scope,
  interviewId: string,
  personId: string,
): Promise<Pick<Room, "present" | "pad">> {
  const others = (await peopleIn(scope, interviewId)).filter(({ userId }) => userId !== personId);
  return { present: others.map(({ name }) => name), pad: await readPad(scope, interviewId) };
}
