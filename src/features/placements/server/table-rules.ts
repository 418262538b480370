import { and, gte, inArray, isNull } from "drizzle-orm";
import { ORGANIZATION } from "~/features/accounts/server/table-rules";
import { COHORT } from "~/features/school/server/table-rules";
import type { Say } from "~/platform/server/merging";
import { rowsOfBoth } from "~/platform/server/merging";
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

const JOB = ["role", "employmentType", "yearlyPayCents", "startsOn"] as const;

export const PLACEMENT_RULES: TableRule[] = rulesFor(tables, {
  offers: {
    beforeErasure: tellCompaniesOfErasure,
    erase: {
      leaves: {
        ...kept("id", "candidateId", "organizationId", "requirementId", ...JOB, "madeById", "madeAt", "expiresOn"),
        ...kept("acceptedAt", "ending", "endedAt", "endedBy", "lapsedAt"),
        ...emptied("note", "endReason"),
      },
    },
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
        ...kept("id", "candidateId", "offerId", "employmentType", "yearlyPayCents", "startsOn", "inField", "source"),
        ...kept("recordedAt", "ending", "endedOn"),
        ...emptied("employerName", "evidence", "endReason"),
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
    activity: { of: [followUps.candidateId, "candidateId"], times: [followUps.answeredAt] },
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
