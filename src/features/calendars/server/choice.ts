import { eq } from "drizzle-orm";
import * as z from "zod";
import { calendarChoice } from "~/features/calendars/schemas";
import { DONE, done } from "~/platform/fields";
import { procedure } from "~/platform/server/procedure";
import { calendarChoices } from "./tables";

export const getCalendarChoice = procedure({
  access: ["employer"],
  route: "GET /me/calendar",
  summary: "How the caller wants interviews to reach their calendar",
})
  .output(z.object({ option: calendarChoice.shape.option.nullable() }))
  .handler(async ({ context: { db, actor } }) => {
    const [choice] = await db.select().from(calendarChoices).where(eq(calendarChoices.userId, actor.id));
    return { option: choice?.option ?? null };
  });

export const chooseCalendar = procedure({
  access: ["employer"],
  route: "PUT /me/calendar",
  summary: "Choose how interviews reach one's calendar",
})
  .input(calendarChoice)
  .output(done)
  .handler(async ({ input, context: { db, actor } }) => {
    await db
      .insert(calendarChoices)
      .values({ userId: actor.id, ...input })
      .onConflictDoUpdate({ target: calendarChoices.userId, set: input });
    return DONE;
  });
