import { eq } from "drizzle-orm";
import { organizations } from "~/features/accounts/server/tables";
import { SIDES } from "~/features/interviews/labels";
import { termsOf } from "~/features/placements/labels";
import { entry } from "~/platform/history";
import { readSettings } from "~/platform/server/settings";
import type { HistorySource } from "~/platform/server/table-rules";
import { files } from "~/platform/server/tables";
import { formatDate } from "~/platform/time";
import { noonOf } from "~/platform/zoned-time";
import { documents, offers, placements } from "./tables";

export const offered: HistorySource = {
  turn: "hiring",
  needs: "hiring.read",
  async read(db, { candidateId: id }) {
    const { currency } = await readSettings(db);
    const rows = await db
      .select({ offer: offers, company: organizations.name })
      .from(offers)
      .innerJoin(organizations, eq(organizations.id, offers.organizationId))
      .where(eq(offers.candidateId, id));
    return rows.flatMap(({ offer, company }) => [
      ...entry(offer.madeAt, "job", `Offer from ${company}`, termsOf(offer, currency)),
      ...entry(
        offer.endedAt,
        "job",
        `Offer from ${company} ${offer.ending}`,
        offer.endedBy && `By ${SIDES[offer.endedBy]}`,
        offer.endReason,
      ),
    ]);
  },
};

export const hired: HistorySource = {
  turn: "hiring",
  needs: "hiring.read",
  async read(db, { candidateId: id }, timeZone) {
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
  },
};

export const exchanged: HistorySource = {
  turn: "hiring",
  needs: "hiring.documents",
  async read(db, { candidateId: id }) {
    const rows = await db
      .select({ at: documents.sentAt, originalId: documents.originalId, name: files.name, company: organizations.name })
      .from(documents)
      .innerJoin(files, eq(files.id, documents.fileId))
      .innerJoin(organizations, eq(organizations.id, documents.organizationId))
      .where(eq(documents.candidateId, id));
    return rows.flatMap(({ at, originalId, name, company }) =>
      entry(at, "job", originalId ? `Returned a signed copy to ${company}` : `Document from ${company}`, name),
    );
  },
};
