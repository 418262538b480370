import { and, eq, sql } from "drizzle-orm";
import { visibleInterview } from "~/features/interviews/server/access";
import { findDetails } from "~/features/interviews/server/details";
import { notes, notesInput } from "~/features/room/schemas";
import { byId } from "~/platform/fields";
import { outline } from "~/platform/rich-text";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { interviewNotes } from "./tables";

const NOTE_TAKERS = ["employer", "hr"] as const;

export const getNotes = procedure({
  access: NOTE_TAKERS,
  route: "GET /interviews/{id}/notes",
  summary: "Read one's own notes on an interview",
})
  .input(byId)
  .output(notes)
  .handler(async ({ input, context }) => {
    const { id } = await findDetails(context, visibleInterview(context.actor, input.id));
    const own = and(eq(interviewNotes.interviewId, id), eq(interviewNotes.authorId, context.actor.id));
    const [stored] = await context.db.select().from(interviewNotes).where(own);
    return stored ?? { body: outline(), revision: 0 };
  });

export const saveNotes = procedure({
  access: NOTE_TAKERS,
  route: "PUT /interviews/{id}/notes",
  summary: "Save one's own notes over the revision that was read; 409 if they have changed since",
})
  .input(notesInput)
  .output(notes.pick({ revision: true }))
  .handler(async ({ input: { id, body, revision }, context }) => {
    const { id: interviewId } = await findDetails(context, visibleInterview(context.actor, id));
    const next = { body, revision: revision + 1 };
    const [saved] = await context.db
      .insert(interviewNotes)
      .values({ interviewId, authorId: context.actor.id, ...next })
      .onConflictDoUpdate({
        target: [interviewNotes.interviewId, interviewNotes.authorId],
        set: next,
        // The same text again is a retry of a save whose reply was lost.
        setWhere: sql`${interviewNotes.revision} = ${revision} or ${interviewNotes.body} = excluded.body`,
      })
      .returning();
    if (!saved)
      throw conflict("These notes were changed in another tab. Copy what you wrote here, then load the page again.");
    return saved;
  });
