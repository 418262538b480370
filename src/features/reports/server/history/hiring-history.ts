import { eq } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { organizations, users } from "~/features/accounts/server/tables";
import type { Ratings } from "~/features/interviews/feedback/schemas";
import { type Decision, MAX_RATING, RATINGS, SIDES } from "~/features/interviews/labels";
import { feedback, interviews } from "~/features/interviews/server/tables";
import { termsOf } from "~/features/placements/labels";
import { documents, offers, placements } from "~/features/placements/server/tables";
import { savedCandidates } from "~/features/talent/server/tables";
import { files } from "~/platform/server/tables";
import { formatDate, formatInstant } from "~/platform/time";
import { noonOf } from "~/platform/zoned-time";
import { entry, type HistorySource } from "./entries";

const saved: HistorySource = async (db, { id }) => {
  const rows = await db
    .select({ at: savedCandidates.savedAt, name: users.name, company: organizations.name })
    .from(savedCandidates)
    .innerJoin(users, eq(users.id, savedCandidates.userId))
    .innerJoin(organizations, eq(organizations.id, users.organizationId))
    .where(eq(savedCandidates.candidateId, id));
  return rows.flatMap(({ at, name, company }) => entry(at, "employer", `Saved by ${name} of ${company}`));
};

const DECISION_TITLES: Record<Decision, string> = {
  Accepted: "Accepted by",
  Pending: "Decision pending at",
  Rejected: "Turned down by",
};

function ratingsLine(ratings: Ratings): string {
  return (Object.keys(RATINGS) as (keyof Ratings)[])
    .map((name) => `${RATINGS[name]} ${ratings[name]}/${MAX_RATING}`)
    .join(" · ");
}

const invited: HistorySource = async (db, { id }, timeZone) => {
  const rows = await db
    .select({ interview: interviews, company: organizations.name, by: users.name })
    .from(interviews)
    .innerJoin(organizations, eq(organizations.id, interviews.organizationId))
    .innerJoin(users, eq(users.id, interviews.interviewerId))
    .where(eq(interviews.candidateId, id));
  return rows.flatMap(
    ({ interview: { createdAt, bookedAt, startsAt, role, status, endedAt, endedBy, endNote }, company, by }) => [
      ...entry(createdAt, "interview", `Hiring inquiry from ${company}`, `${role}, with ${by}`),
      ...entry(
        endedAt,
        "interview",
        `Interview with ${company} ${status === "declined" ? "declined" : "canceled"}`,
        endedBy && `By ${SIDES[endedBy]}`,
        endNote,
      ),
      ...entry(
        bookedAt,
        "interview",
        `Booked the interview with ${company}`,
        startsAt && `For ${formatInstant(startsAt, timeZone)}`,
      ),
      ...entry(status === "no_show" ? startsAt : null, "interview", `Missed the interview with ${company}`),
    ],
  );
};

const judged: HistorySource = async (db, { id }) => {
  const handler = alias(users, "handler");
  const rows = await db
    .select({ given: feedback, company: organizations.name, by: users.name, handedTo: handler.name })
    .from(feedback)
    .innerJoin(interviews, eq(interviews.id, feedback.interviewId))
    .innerJoin(organizations, eq(organizations.id, interviews.organizationId))
    .innerJoin(users, eq(users.id, feedback.authorId))
    .leftJoin(handler, eq(handler.id, feedback.handedToId))
    .where(eq(interviews.candidateId, id));
  return rows.flatMap(({ given, company, by, handedTo }) =>
    entry(
      given.submittedAt,
      given.deciding && given.decision === "Accepted" ? "job" : "interview",
      given.deciding ? `${DECISION_TITLES[given.decision]} ${company}` : `Feedback from ${by} of ${company}`,
      !given.deciding && `Recommends: ${given.decision}`,
      ratingsLine(given.ratings),
      given.comments && `“${given.comments}”`,
      handedTo && `Next steps are with ${handedTo}`,
    ),
  );
};

const offered: HistorySource = async (db, { id }) => {
  const rows = await db
    .select({ offer: offers, company: organizations.name })
    .from(offers)
    .innerJoin(organizations, eq(organizations.id, offers.organizationId))
    .where(eq(offers.candidateId, id));
  return rows.flatMap(({ offer, company }) => [
    ...entry(offer.madeAt, "job", `Offer from ${company}`, termsOf(offer)),
    ...entry(
      offer.endedAt,
      "job",
      `Offer from ${company} ${offer.ending}`,
      offer.endedBy && `By ${SIDES[offer.endedBy]}`,
      offer.endReason,
    ),
  ]);
};

const hired: HistorySource = async (db, { id }, timeZone) => {
  const rows = await db.select().from(placements).where(eq(placements.candidateId, id));
  return rows.flatMap(({ recordedAt, employerName, role, startsOn, ending, endedOn, endReason }) => [
    ...entry(
      recordedAt,
      "job",
      employerName ? `Hired by ${employerName}` : "Hired",
      `${role ? `${role}, from` : "From"} ${formatDate(startsOn)}`,
    ),
    ...entry(
      // An ending has only a day, and must not come before a hire of the same day.
      endedOn ? new Date(Math.max(+noonOf(endedOn, timeZone), +recordedAt)) : null,
      "job",
      `${employerName ? `The job at ${employerName}` : "The job"} ${ending === "ended" ? "ended" : "never started"}`,
      endReason,
    ),
  ]);
};

const exchanged: HistorySource = async (db, { id }) => {
  const rows = await db
    .select({ at: documents.sentAt, originalId: documents.originalId, name: files.name, company: organizations.name })
    .from(documents)
    .innerJoin(files, eq(files.id, documents.fileId))
    .innerJoin(organizations, eq(organizations.id, documents.organizationId))
    .where(eq(documents.candidateId, id));
  return rows.flatMap(({ at, originalId, name, company }) =>
    entry(at, "job", originalId ? `Returned a signed copy to ${company}` : `Document from ${company}`, name),
  );
};

export const HIRING_HISTORY: HistorySource[] = [saved, invited, judged, offered, hired, exchanged];
