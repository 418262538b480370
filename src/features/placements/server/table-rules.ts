import { and, eq, gte, inArray, isNotNull, isNull, ne, sql } from "drizzle-orm";
import { ORGANIZATION } from "~/features/accounts/server/table-rules";
import { COHORT } from "~/features/school/server/table-rules";
import { keepFilled } from "~/features/talent/server/requirements";
import type { TransactionScope } from "~/platform/server/context";
import type { Say } from "~/platform/server/merging";
import { rowsOfBoth } from "~/platform/server/merging";
import type { Person } from "~/platform/server/person-rows";
import type { TableRule } from "~/platform/server/table-rules";
import { emptied, kept, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { isHired, liveOffers } from "./access";
import { exchanged, hired, offered } from "./history";
import { tellCompaniesOfErasure } from "./mail";
import * as tables from "./tables";
import { documents, followUps, offers, placements } from "./tables";

const twiceHired: Say = async (scope, { kept, other }) =>
  (await isHired(scope, kept.id)) && (await isHired(scope, other.id))
    ? ["Both have accepted a job offer. One of the two hires has to be ended first."]
    : [];

/** Where both records had the same follow-up, an answer outranks silence, and otherwise the kept record's stands. */
const keepAnsweredFollowUps: Say = async (scope, pair) => {
  const [own, theirs] = await rowsOfBoth(scope, followUps, pair);
  const spare = theirs.flatMap((row) => {
    const twin = own.find(({ cohortId, day }) => cohortId === row.cohortId && day === row.day);
    return twin ? (row.answer && !twin.answer ? twin.id : row.id) : [];
  });
  await scope.db.delete(followUps).where(inArray(followUps.id, spare));
  return [];
};

/** An offer names the employer. Its hire stays for the counts, under the id by which its stage event knows it. */
async function eraseOffers(scope: TransactionScope, { candidateId }: Person): Promise<void> {
  const { db } = scope;
  const theirs = eq(offers.candidateId, candidateId);
  const hires = await db
    .select({ requirementId: offers.requirementId })
    .from(offers)
    .innerJoin(placements, eq(placements.offerId, offers.id))
    .where(and(theirs, isNull(placements.ending)));
  for (const { requirementId } of hires) if (requirementId) await keepFilled(scope, requirementId);
  await db
    .update(placements)
    .set({ id: sql`${placements.offerId}`, offerId: null })
    .where(and(eq(placements.candidateId, candidateId), isNotNull(placements.offerId)));
  await db.delete(offers).where(theirs);
}

const JOB = ["role", "employmentType", "yearlyPayCents", "hourlyPayCents", "weeklyHours", "startsOn"] as const;

export const PLACEMENT_RULES: TableRule[] = rulesFor(tables, {
  offers: {
    beforeErasure: tellCompaniesOfErasure,
    erase: { by: eraseOffers },
    download: {
      file: "offers",
      columns: {
        organizationId: ORGANIZATION,
        ...shown(
          "id",
          ...JOB,
          "note",
          "madeAt",
          "expiresOn",
          "acceptedAt",
          "ending",
          "endedAt",
          "endedBy",
          "endReason",
        ),
        lapsedAt: "shown",
        ...withheld("candidateId", "requirementId", "madeById"),
      },
    },
    merge: { by: offers.candidateId, label: "Offers" },
    activity: {
      of: [offers.candidateId, "candidateId"],
      times: [offers.madeAt, offers.endedAt],
      ongoing: (_, today) => liveOffers(today),
    },
    history: offered,
  },
  placements: {
    erase: {
      leaves: {
        ...kept("id", "candidateId", "offerId", "employmentType", "startsOn", "inField", "source"),
        ...kept("recordedAt", "ending", "endedOn"),
        ...emptied("employerName", "yearlyPayCents", "hourlyPayCents", "weeklyHours", "evidence", "endReason"),
        role: "",
      },
    },
    download: {
      file: "jobs",
      columns: {
        ...shown("id", "offerId", "employerName", ...JOB, "inField", "source", "evidence", "recordedAt"),
        ...shown("ending", "endedOn", "endReason"),
        candidateId: "withheld",
      },
    },
    merge: { by: placements.candidateId, label: "Placements", obstacles: twiceHired },
    activity: {
      of: [placements.candidateId, "candidateId"],
      times: [placements.recordedAt],
      only: ne(placements.source, "import"),
      days: [placements.startsOn, placements.endedOn],
      ongoing: (_, today) => and(isNull(placements.ending), gte(placements.startsOn, today)),
    },
    history: hired,
  },
  followUps: {
    erase: { leaves: kept("id", "candidateId", "cohortId", "day", "sentAt", "answer", "answeredAt", "source") },
    download: {
      file: "follow-ups",
      columns: {
        cohortId: COHORT,
        ...shown("id", "day", "sentAt", "answer", "answeredAt", "source"),
        candidateId: "withheld",
      },
    },
    merge: { by: followUps.candidateId, settle: keepAnsweredFollowUps },
    activity: {
      of: [followUps.candidateId, "candidateId"],
      times: [followUps.answeredAt],
      only: sql`${followUps.source} is distinct from 'import'`,
    },
    history: null,
  },
  documents: {
    erase: "delete",
    download: {
      file: "hiring-documents",
      columns: {
        organizationId: ORGANIZATION,
        ...shown("id", "fileId", "originalId", "note", "needsSignature", "sentAt"),
        ...withheld("candidateId", "submissionKey"),
      },
    },
    merge: { by: documents.candidateId, label: "Hiring documents" },
    activity: { of: [documents.candidateId, "candidateId"], times: [documents.sentAt] },
    history: exchanged,
  },
});
