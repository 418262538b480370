import { eq } from "drizzle-orm";
import { requestSyncs } from "~/features/calendars/server/sync";
import { idsOf } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { queueEnglishMail } from "~/platform/server/mail/outbox";
import type { Person } from "~/platform/server/person-rows";
import { formatInstant, zoneLabel } from "~/platform/time";
import { interviewsToCome } from "./access";
import { invitationFor } from "./calendar-event";
import { type Details, listDetails, panelOf } from "./details";
import { interviews } from "./tables";

function newsOf({ startsAt, timeZone, createdAt }: Details): string {
  return startsAt
    ? `Your interview on ${formatInstant(startsAt, timeZone)} (${zoneLabel(timeZone)}) is canceled`
    : `Your inquiry of ${formatInstant(createdAt, timeZone, "date")} is closed`;
}

/** For erasure, before the interviews go. These mails outlast it, so they hold no name and nothing that anybody typed. @english */
export async function tellPanelsOfErasure(scope: Scope, { candidateId }: Person): Promise<void> {
  const { db, now } = scope;
  // The jobs run once the interviews are gone, and remove the events.
  await requestSyncs(
    scope,
    idsOf(await db.select({ id: interviews.id }).from(interviews).where(eq(interviews.candidateId, candidateId))),
  );
  for (const details of await listDetails(scope, interviewsToCome(candidateId, now))) {
    const nameless: Details = {
      ...details,
      candidate: { id: candidateId, first: "A", last: "candidate", email: null },
      role: "Canceled",
      meetingUrl: null,
      sequence: details.sequence + 1,
      endedAt: now,
    };
    for (const person of panelOf(details).filter(({ active }) => active)) {
      await queueEnglishMail(scope, { to: person.email, userId: person.id }, async () => ({
        ics: await invitationFor(scope, nameless, person),
        subject: details.startsAt ? "Interview canceled" : "Inquiry closed",
        blocks: [
          `Hello ${person.first},`,
          `${newsOf(details)}, because the candidate is no longer on the school's records.`,
          "Please delete any copies of their resume or details that you have kept.",
        ],
      }));
    }
  }
}
