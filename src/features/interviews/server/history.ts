import { eq, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { organizations, users } from "~/features/accounts/server/tables";
import type { Ratings } from "~/features/interviews/feedback/schemas";
import type { Decision } from "~/features/interviews/labels";
import { MAX_RATING, RATINGS, SIDES } from "~/features/interviews/labels";
import { entry } from "~/platform/history";
import type { HistorySource } from "~/platform/server/table-rules";
import { formatInstant } from "~/platform/time";
import { decidingFeedback } from "./access";
import { feedback, interviews } from "./tables";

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

export const invited: HistorySource = {
  turn: "hiring",
  needs: "hiring.read",
  async read(db, { candidateId: id }, timeZone) {
    const rows = await db
      .select({ interview: interviews, company: organizations.name, by: users.name })
      .from(interviews)
      .innerJoin(organizations, eq(organizations.id, interviews.organizationId))
      .leftJoin(feedback, decidingFeedback)
      // A pending decision may have been handed on since the interview.
      .innerJoin(users, eq(users.id, sql`coalesce(${feedback.authorId}, ${interviews.interviewerId})`))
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
  },
};

export const judged: HistorySource = {
  turn: "hiring",
  needs: "hiring.read",
  async read(db, { candidateId: id }) {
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
  },
};
