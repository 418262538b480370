import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import type { Letter } from "~/platform/server/mail/letter";
import { queueEnglishMail, queueMail } from "~/platform/server/mail/outbox";
import { candidateAttendee, invitationFor } from "./calendar-event";
import { type Details, type Panelist, panelOf } from "./details";

/** Whether the calendar event goes along, as it now stands or as taken from this one person. */
type Enclosure = "invitation" | "dropped";

type Write = () => Letter | Promise<Letter>;

const greeted = (first: string, letter: Letter): Letter => ({
  ...letter,
  blocks: [t`Hello ${first},`, ...letter.blocks],
});

/** An inquiry that the school holds is none of the candidate's business yet. */
export async function tellCandidate(
  scope: Scope,
  details: Details,
  write: Write,
  enclosure?: "invitation",
): Promise<void> {
  const { id: candidateId, first, email } = details.candidate;
  if (!email || details.withheld) return;
  await queueMail(scope, { topic: "hiring.read", to: email, candidateId }, async () => ({
    ...greeted(first, await write()),
    ics: enclosure && (await invitationFor(scope, details, candidateAttendee(details))),
  }));
}

/** @english */
export async function tellPanel(
  scope: Scope,
  details: Details,
  write: Write,
  enclosure?: Enclosure,
  people: Panelist[] = panelOf(details),
): Promise<void> {
  for (const person of people.filter(({ active }) => active)) {
    const envelope = { to: person.email, candidateId: details.candidateId, userId: person.id };
    await queueEnglishMail(scope, envelope, async () => ({
      ...greeted(person.first, await write()),
      ics: enclosure && (await invitationFor(scope, details, person, { dropped: enclosure === "dropped" })),
    }));
  }
}
