import { eq } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { organizations, users } from "~/features/accounts/server/tables";
import { type Decision, MAX_RATING, RATINGS, SIDES } from "~/features/interviews/labels";
import type { Ratings } from "~/features/interviews/schemas";
import { feedback, interviews } from "~/features/interviews/server/tables";
import { offers, placements } from "~/features/placements/server/tables";
import { savedCandidates } from "~/features/talent/server/tables";
import { formatDate, formatInstant } from "~/platform/time";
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

const interviewed: HistorySource = async (db, { id }, timeZone) => {
  const handler = alias(users, "handler");
  const rows = await db
    .select({
      interview: interviews,
      company: organizations.name,
      by: users.name,
      given: feedback,
      handedTo: handler.name,
    })
    .from(interviews)
    .innerJoin(organizations, eq(organizations.id, interviews.organizationId))
    .innerJoin(users, eq(users.id, interviews.interviewerId))
    .leftJoin(feedback, eq(feedback.interviewId, interviews.id))
    .leftJoin(handler, eq(handler.id, feedback.handedToId))
    .where(eq(interviews.candidateId, id));
  return rows.flatMap(
    ({
      interview: { createdAt, bookedAt, startsAt, role, status, endedAt, endedBy, endNote },
      company,
      by,
      given,
      handedTo,
    }) => [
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
      ...(given
        ? entry(
            given.submittedAt,
            given.decision === "Accepted" ? "job" : "interview",
            `${DECISION_TITLES[given.decision]} ${company}`,
            ratingsLine(given.ratings),
            given.comments && `“${given.comments}”`,
            handedTo && `Next steps are with ${handedTo}`,
          )
        : []),
    ],
  );
};

const offered: HistorySource = async (db, { id }) => {
  const rows = await db
    .select({ offer: offers, company: organizations.name })
    .from(offers)
    .innerJoin(organizations, eq(organizations.id, offers.organizationId))
    .where(eq(offers.candidateId, id));
  return rows.flatMap(({ offer, company }) => [
    ...entry(offer.madeAt, "job", `Offer from ${company}`, offer.role),
    ...entry(offer.endedAt, "job", `Offer from ${company} ${offer.ending}`, offer.endReason),
  ]);
};

const hired: HistorySource = async (db, { id }) => {
  const rows = await db.select().from(placements).where(eq(placements.candidateId, id));
  return rows.flatMap(({ recordedAt, employerName, role, startsOn }) =>
    entry(
      recordedAt,
      "job",
      employerName ? `Hired by ${employerName}` : "Hired",
      `${role}, from ${formatDate(startsOn)}`,
    ),
  );
};

export const HIRING_HISTORY: HistorySource[] = [saved, interviewed, offered, hired];
