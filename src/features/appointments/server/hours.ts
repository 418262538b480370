import type { SQL } from "drizzle-orm";
import { and, eq } from "drizzle-orm";
import type { Purpose } from "~/features/appointments/labels";
import { HOST_NEEDS } from "~/features/appointments/labels";
import type { OfficeHours } from "~/features/appointments/schemas";
import { byPurpose, hoursInput, officeHours } from "~/features/appointments/schemas";
import { lockCalendars } from "~/features/interviews/server/busy";
import { DONE, done } from "~/platform/fields";
import type { ActorScope } from "~/platform/server/context";
import { upsertRow } from "~/platform/server/database/rows";
import { mergeEdit } from "~/platform/server/edits";
import { demand, procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { publishedHours } from "./tables";

export const hoursOfHost = (hostId: string, purpose: Purpose): SQL | undefined =>
  and(eq(publishedHours.hostId, hostId), eq(publishedHours.purpose, purpose));

async function readHours(scope: ActorScope, purpose: Purpose): Promise<OfficeHours> {
  const { db, actor } = scope;
  demand(scope, HOST_NEEDS[purpose]);
  const [stored] = await db.select().from(publishedHours).where(hoursOfHost(actor.id, purpose));
  return stored ?? { weekly: [], daysOff: [], timeZone: (await readSettings(db)).timeZone };
}

export const getOwnHours = procedure({
  access: Object.values(HOST_NEEDS),
  route: "GET /me/hours",
  summary: "Read the hours in which applicants, or students for coaching, can book one",
})
  .input(byPurpose)
  .output(officeHours)
  .handler(({ input, context }) => readHours(context, input.purpose));

export const publishHours = procedure({
  access: Object.values(HOST_NEEDS),
  route: "PUT /me/hours",
  summary:
    "Publish the hours in which applicants, or students for coaching, can book one. Bookings that have been made stand",
  audit: "hours.published",
})
  .input(hoursInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const hostId = context.actor.id;
    await lockCalendars(context, [hostId]);
    const hours = mergeEdit(input, await readHours(context, input.purpose), {
      weekly: "hours",
      daysOff: "days off",
      timeZone: "time zone",
    });
    await upsertRow(context.db, publishedHours, [publishedHours.hostId, publishedHours.purpose], { ...hours, hostId });
    return DONE;
  });
