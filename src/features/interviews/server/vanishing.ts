import type { Scope } from "~/platform/server/context";
import { queueMail } from "~/platform/server/mail/outbox";
import { formatInstant, zoneLabel } from "~/platform/time";
import { interviewsToCome } from "./access";
import { invitationFor } from "./calendar-event";
import { type Details, listDetails, panelOf } from "./details";

function newsOf({ startsAt, timeZone, createdAt }: Details): string {
  return startsAt
    ? `Your interview on ${formatInstant(startsAt, timeZone)} (${zoneLabel(timeZone)}) is canceled`
    : `Your inquiry of ${formatInstant(createdAt, timeZone, "date")} is closed`;
}

/** For erasure, before the interviews go. These mails outlast it, so they hold no name and nothing that anybody typed. */
export async function tellPanelsOfErasure(scope: Scope, candidateId: string): Promise<void> {
  const { now } = scope;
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
      const ics = await invitationFor(scope, nameless, person);
      await queueMail(scope, { to: person.email, userId: person.id, ics }, () => ({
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
