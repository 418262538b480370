import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { shownTo } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { visibleInterview } from "~/features/interviews/server/access";
import { CHANGES } from "~/features/interviews/server/book";
import { changeInterview } from "~/features/interviews/server/changes";
import { findDetails, lockDetails } from "~/features/interviews/server/details";
import { mailPanelChange } from "~/features/interviews/server/mail";
import { chatInput, linkInput, padRun, padRunInput, room } from "~/features/room/schemas";
import { summarize } from "~/features/talent/server/summaries";
import { byId, DONE, done } from "~/platform/fields";
import { notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { enforceLimit } from "~/platform/server/rate-limit";
import { enterCompanyRoom, mayJoin, ROOM_ROLES } from "./access";
import { announce } from "./bus";
import { CHAT_LIMIT, RUN_LIMIT, roomAsItIs, runCode, writeLine } from "./sharing";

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
          .where(and(eq(candidates.id, details.candidateId), shownTo(details.organizationId)))
      : [];
    const [candidate = null] = await summarize(db, actor, rows);
    return {
      mayJoin: joins,
      mayGiveLink: joins && actor.role !== "student",
      ...(await roomAsItIs(context, details.id, actor.id)),
      // HR may open none of a profile's files.
      candidate: candidate && actor.role === "hr" ? { ...candidate, photoUrl: null } : candidate,
    };
  });

export const sendChat = procedure({
  access: ROOM_ROLES,
  route: "POST /interviews/{id}/room/chat",
  summary: "Write to everybody in the room",
  limit: CHAT_LIMIT,
})
  .input(chatInput)
  .output(done)
  .handler(async ({ input, context }) => writeLine(context, await enterCompanyRoom(context, input.id), input));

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
    await writeLine(context, await enterCompanyRoom(context, id), {
      lineId: randomUUID(),
      text: `We meet at ${meetingUrl}`,
    });
    if (after.status === "booked") await mailPanelChange(context, after, []);
    return DONE;
  });

export const runPad = procedure({
  access: ROOM_ROLES,
  route: "POST /interviews/{id}/room/run",
  summary: "Run code in the sandbox, and show the result to everybody in the room",
  limit: RUN_LIMIT,
})
  .input(padRunInput)
  .output(padRun)
  .handler(async ({ input, context }) => runCode(context, await enterCompanyRoom(context, input.id), input));
