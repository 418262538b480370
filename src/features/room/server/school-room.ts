import { z } from "zod";
import { HOST_NEEDS, linkIn } from "~/features/appointments/labels";
import { rearrange } from "~/features/appointments/server/changes";
import { holdPeople } from "~/features/candidates/server/locks";
import { meetingUrl } from "~/features/interviews/schemas";
import { CHANGES } from "~/features/interviews/server/book";
import { chatInput, iceSettings, padRun, padRunInput, schoolRoom } from "~/features/room/schemas";
import { DONE, done, id } from "~/platform/fields";
import { procedure } from "~/platform/server/procedure";
import { enforceLimit } from "~/platform/server/rate-limit";
import { enterSchoolRoom, findSchoolInterview } from "./access";
import { announce } from "./bus";
import { ICE_LIMIT, iceSettingsFor } from "./ice";
import { CHAT_LIMIT, RUN_LIMIT, roomAsItIs, runCode, writeLine } from "./sharing";

// The same room, for an applicant's interview with the school and a student's time with their coach.

const byKey = z.object({
  key: z.string().max(100).describe("For a host or a student its id, and for an applicant the token of their page."),
});

export const getSchoolRoom = procedure({
  access: "anyone",
  route: "GET /appointments/{key}/room",
  summary: "Read who is in the room of an admission interview or of coaching, and its code pad",
})
  .input(byKey)
  .output(schoolRoom)
  .handler(async ({ input, context }) => {
    const { isHost, place, startsAt } = await findSchoolInterview(context, input.key);
    const { interviewId, personId, name } = await enterSchoolRoom(context, input.key);
    return {
      ...{ name, startsAt, meetingUrl: linkIn(place), mayJoin: true, mayGiveLink: isHost, candidate: null },
      ...(await roomAsItIs(context, interviewId, personId)),
    };
  });

export const getSchoolIceSettings = procedure({
  access: "anyone",
  route: "POST /appointments/{key}/room/ice",
  summary: "Get short-lived credentials for the relay, for an admission interview",
  limit: ICE_LIMIT,
})
  .input(byKey)
  .output(iceSettings)
  .handler(async ({ input, context }) => iceSettingsFor(context, await enterSchoolRoom(context, input.key)));

export const sendSchoolChat = procedure({
  access: "anyone",
  route: "POST /appointments/{key}/room/chat",
  summary: "Write in the room of an admission interview or of coaching",
  limit: CHAT_LIMIT,
})
  .input(chatInput.omit({ id: true }).extend(byKey.shape))
  .output(done)
  .handler(async ({ input, context }) => writeLine(context, await enterSchoolRoom(context, input.key), input));

export const runSchoolPad = procedure({
  access: "anyone",
  route: "POST /appointments/{key}/room/run",
  summary: "Run code in the room of an admission interview or of coaching",
  limit: RUN_LIMIT,
})
  .input(padRunInput.omit({ id: true }).extend(byKey.shape))
  .output(padRun)
  .handler(async ({ input, context }) => runCode(context, await enterSchoolRoom(context, input.key), input));

export const giveSchoolLink = procedure({
  access: Object.values(HOST_NEEDS),
  route: "PUT /appointments/{key}/room/link",
  summary: "Move an admission interview to a meeting link, and tell the applicant",
  audit: "appointment.moved",
})
  .input(z.object({ key: id, meetingUrl }))
  .output(done)
  .handler(async ({ input: { key, meetingUrl: url }, context }) => {
    const { candidateId } = await findSchoolInterview(context, key);
    await holdPeople(context, [candidateId]);
    context.about({ candidateId, targetId: key });
    const { isHost: _, ...interview } = await findSchoolInterview(context, key);
    await announce(context, { interviewId: key, message: { type: "link", url } });
    if (interview.place === url || interview.status !== "booked") return DONE;
    await enforceLimit(context, CHANGES, key);
    await rearrange(context, interview, { place: url });
    return DONE;
  });
