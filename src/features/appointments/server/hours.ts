import { eq } from "drizzle-orm";
import type { OfficeHours } from "~/features/appointments/schemas";
import { hoursInput, officeHours } from "~/features/appointments/schemas";
import { lockCalendars } from "~/features/interviews/server/busy";
import { DONE, done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { upsertRow } from "~/platform/server/database/rows";
import { mergeEdit } from "~/platform/server/edits";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { publishedHours } from "./tables";

async function readHours({ db }: Scope, hostId: string): Promise<OfficeHours> {
  const [stored] = await db.select().from(publishedHours).where(eq(publishedHours.hostId, hostId));
  return stored ?? { weekly: [], daysOff: [], timeZone: (await readSettings(db)).timeZone };
}

export const getOwnHours = procedure({
  access: ["admissions.review"],
  route: "GET /me/hours",
  summary: "Read the hours in which applicants can book one",
})
  .output(officeHours)
  .handler(({ context }) => readHours(context, context.actor.id));

export const publishHours = procedure({
  access: ["admissions.review"],
  route: "PUT /me/hours",
  summary: "Publish the hours in which applicants can book one. Bookings that have been made stand",
  audit: "hours.published",
})
  .input(hoursInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const hostId = context.actor.id;
    await lockCalendars(context, [hostId]);
    const hours = mergeEdit(input, await readHours(context, hostId), {
      weekly: "hours",
      daysOff: "days off",
      timeZone: "time zone",
    });
    await upsertRow(context.db, publishedHours, [publishedHours.hostId], { ...hours, hostId });
    return DONE;
  });
