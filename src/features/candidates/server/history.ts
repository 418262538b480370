import { and, eq, isNull } from "drizzle-orm";
import { consentOf } from "~/features/candidates/consent-rules";
import { AUDIENCES } from "~/features/candidates/labels";
import { isListingStep } from "~/features/candidates/standing";
import { entry } from "~/platform/history";
import type { HistorySource } from "~/platform/server/table-rules";
import { candidates, consents, merges, stageEvents } from "./tables";

export const addressConfirmed: HistorySource = {
  turn: "confirming",
  needs: "people.read",
  async read(db, { candidateId }) {
    const [record] = await db.select().from(candidates).where(eq(candidates.id, candidateId));
    return entry(record?.emailConfirmedAt, "account", "Confirmed their email address");
  },
};

function consentTitle({ audience, granted, via, reason }: typeof consents.$inferSelect): string {
  const whom = AUDIENCES[audience];
  if (reason === "university_changed") return "Their university changed, so they are asked again";
  if (reason === "merge") return `After a merge, consent to being shown to ${whom} is ${granted ? "on" : "off"}`;
  if (granted) return `Agreed to be shown to ${whom}`;
  if (via === "application") return `Did not agree, in an application, to be shown to ${whom}`;
  return via === "admin"
    ? `The school switched off consent to being shown to ${whom}`
    : `Withdrew consent to being shown to ${whom}`;
}

export const consented: HistorySource = {
  turn: "agreeing",
  needs: "people.read",
  async read(db, { candidateId }) {
    const rows = await db.select().from(consents).where(eq(consents.candidateId, candidateId)).orderBy(consents.id);
    return rows.flatMap((row, index) => {
      const upTo = (end: number): boolean =>
        consentOf(rows.slice(0, end).filter(({ audience }) => audience === row.audience)).granted;
      return upTo(index) === upTo(index + 1) ? [] : entry(row.at, "consent", consentTitle(row));
    });
  },
};

export const listed: HistorySource = {
  turn: "listing",
  needs: "people.read",
  async read(db, { candidateId }) {
    const standing = and(eq(stageEvents.candidateId, candidateId), isNull(stageEvents.undoneAt));
    const events = (await db.select().from(stageEvents).where(standing).orderBy(stageEvents.id)).filter(isListingStep);
    return events.flatMap(({ at, stage }, index) => {
      if (stage === "available") return entry(at, "employer", "Made available to employers");
      return events[index - 1]?.stage === "available" ? entry(at, "employer", "Taken off the employers' list") : [];
    });
  },
};

export const merged: HistorySource = {
  turn: "keeping records",
  needs: "people.import",
  async read(db, { candidateId }) {
    const rows = await db.select().from(merges).where(eq(merges.candidateId, candidateId));
    return rows.flatMap(({ at, name, notes }) => entry(at, "account", `Merged with a record of ${name}`, ...notes));
  },
};
