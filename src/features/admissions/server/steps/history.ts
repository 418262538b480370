import { and, eq, ne } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { applications, findings, seatOffers, stepVisits } from "~/features/admissions/server/tables";
import { entry } from "~/platform/history";
import type { HistorySource } from "~/platform/server/table-rules";

const TURN = { turn: "confirming", needs: "admissions.read" } as const;

export const passedSteps: HistorySource = {
  ...TURN,
  async read(db, { candidateId }) {
    const rows = await db
      .select({ visit: stepVisits, by: users.name })
      .from(stepVisits)
      .leftJoin(users, eq(users.id, stepVisits.skippedBy))
      .where(
        and(eq(stepVisits.candidateId, candidateId), ne(stepVisits.kind, "assessment"), ne(stepVisits.how, "predated")),
      );
    return rows.flatMap(({ visit: { passedAt, how, title, reason }, by }) =>
      entry(
        passedAt,
        "application",
        `${how === "done" ? "Finished" : "Excused from"} a step: ${title}`,
        by && `By ${by}`,
        reason,
      ),
    );
  },
};

export const overruled: HistorySource = {
  ...TURN,
  async read(db, { candidateId }) {
    const rows = await db
      .selectDistinct({ name: findings.name, at: findings.overruledAt, reason: findings.reason, by: users.name })
      .from(findings)
      .innerJoin(applications, eq(applications.id, findings.applicationId))
      .leftJoin(users, eq(users.id, findings.overruledBy))
      .where(eq(applications.candidateId, candidateId));
    return rows.flatMap(({ name, at, reason, by }) =>
      entry(at, "application", `Overruled: ${name}`, by && `By ${by}`, reason),
    );
  },
};

export const acceptedSeats: HistorySource = {
  ...TURN,
  turn: "training",
  async read(db, { candidateId }) {
    const rows = await db
      .select({ offer: seatOffers, by: users.name })
      .from(seatOffers)
      .leftJoin(users, eq(users.id, seatOffers.recordedBy))
      .where(eq(seatOffers.candidateId, candidateId));
    return rows.flatMap(({ offer: { acceptedAt, signedName }, by }) =>
      entry(
        acceptedAt,
        "application",
        "Accepted their seat",
        signedName && `Signed the agreement as ${signedName}`,
        by && `Recorded by ${by}`,
      ),
    );
  },
};
