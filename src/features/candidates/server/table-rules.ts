import { eq, ne, notInArray } from "drizzle-orm";
import { organizations, users } from "~/features/accounts/server/tables";
import { COHORT, PROGRAM } from "~/features/school/server/table-rules";
import { appendedEntries, keptRowWins } from "~/platform/server/merging";
import type { TableRule } from "~/platform/server/table-rules";
import { emptied, kept, NO_TRACE, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { leaveAddress, rememberErased } from "./addresses";
import { answersForDownload, mergesForDownload, settleAnswers, staffOnlyFiles } from "./field-rules";
import { addressConfirmed, consented, listed, merged } from "./history";
import { accountObstacles } from "./merge/accounts";
import { settleConsents } from "./merge/consents";
import * as tables from "./tables";
import {
  candidates,
  consents,
  demographics,
  education,
  experience,
  fieldAnswers,
  formerAddresses,
  merges,
  stageEvents,
} from "./tables";

export const CANDIDATE_RULES: TableRule[] = rulesFor(tables, {
  education: {
    erase: "delete",
    download: {
      file: "education",
      columns: {
        ...shown("position", "institution", "degreeLevel", "degree", "start", "end"),
        candidateId: "withheld",
      },
    },
    merge: {
      by: education.candidateId,
      label: "Education entries",
      settle: appendedEntries(education, ["institution", "degreeLevel", "degree", "start", "end"]),
    },
    ...NO_TRACE,
  },
  experience: {
    erase: "delete",
    download: {
      file: "experience",
      columns: { ...shown("position", "title", "company", "accomplishments", "start", "end"), candidateId: "withheld" },
    },
    merge: {
      by: experience.candidateId,
      label: "Experience entries",
      settle: appendedEntries(experience, ["title", "company", "start", "end", "accomplishments"]),
    },
    ...NO_TRACE,
  },
  demographics: {
    erase: "delete",
    download: {
      file: "self-identification",
      rows: ({ candidateId }, _, copy) => (copy === "own" ? eq(demographics.candidateId, candidateId) : undefined),
      columns: { ...shown("ethnicity", "gender", "veteran", "disabilities"), candidateId: "withheld" },
    },
    merge: {
      by: demographics.candidateId,
      // The same words whether or not they differ, or a made-up twin could be used to guess them.
      settle: keptRowWins(demographics, "Both have self-identification answers. The kept record's stand."),
    },
    ...NO_TRACE,
  },
  fieldAnswers: {
    erase: "delete",
    download: { file: "school-fields", read: answersForDownload },
    confidentialFiles: staffOnlyFiles,
    merge: { by: fieldAnswers.candidateId, settle: settleAnswers },
    ...NO_TRACE,
  },
  consents: {
    erase: "delete",
    download: {
      file: "consents",
      columns: { ...shown("audience", "granted", "via", "reason", "at"), ...withheld("id", "candidateId") },
    },
    merge: { by: consents.candidateId, settle: settleConsents },
    activity: { of: [consents.candidateId, "candidateId"], times: [consents.at], only: ne(consents.via, "admin") },
    history: consented,
  },
  stageEvents: {
    erase: {
      leaves: kept(
        "id",
        "candidateId",
        "stage",
        "programmeId",
        "cohortId",
        "source",
        "causeId",
        "at",
        "undoneAt",
        "lapsedAt",
      ),
    },
    download: {
      file: "stages",
      columns: {
        ...{ programmeId: PROGRAM, cohortId: COHORT },
        ...shown("stage", "source", "at", "undoneAt", "lapsedAt"),
        ...withheld("id", "candidateId", "causeId"),
      },
    },
    merge: { by: stageEvents.candidateId },
    activity: {
      of: [stageEvents.candidateId, "candidateId"],
      times: [stageEvents.at],
      only: notInArray(stageEvents.stage, ["available", "unavailable"]),
    },
    history: listed,
  },
  merges: {
    erase: "delete",
    download: { file: "merged-records", read: mergesForDownload },
    merge: { by: merges.candidateId },
    activity: null,
    history: merged,
  },
  formerAddresses: {
    beforeErasure: rememberErased,
    erase: "delete",
    download: {
      file: "earlier-addresses",
      // Their address may once have been mistyped on somebody else's record.
      rows: ({ candidateId }) => eq(formerAddresses.candidateId, candidateId),
      columns: { ...shown("email", "first", "last"), candidateId: "withheld" },
    },
    merge: {
      by: formerAddresses.candidateId,
      settle: (scope, { kept, other }) => leaveAddress(scope, other, kept.email).then(() => []),
    },
    ...NO_TRACE,
  },
  erasedAddresses: { aboutNobody: "keyed hashes, tied to no record" },
  candidates: {
    rows: ({ candidateId }) => eq(candidates.id, candidateId),
    // The emptied row stays, for the anonymous events and books that point at it.
    erase: {
      leaves: {
        ...kept("id", "programmeId", "stage", "source", "createdAt"),
        ...{ first: "", last: "", skills: [], projects: [], erasedAt: (now) => now },
        ...{ available: false, sharedWithEmployers: false, sharedWithUniversity: false },
        ...emptied(
          "email",
          "emailConfirmedAt",
          "browserHash",
          "userId",
          "phone",
          "language",
          "location",
          "relocate",
          "headline",
        ),
        place: null,
        answersSealed: false,
        ...emptied("externalId", "desiredRole", "welcomedAt", "universityId", "ownerId", "overallGrade"),
        ...emptied("resumeFileId", "photoFileId", "videoFileId", "presentationFileId"),
        // Generated from the columns above.
        ...kept("sortName", "searchText", "skillWords", "nameSign", "phoneSign"),
      },
    },
    download: {
      file: "profile",
      columns: {
        ...shown("id", "email", "emailConfirmedAt", "first", "last", "phone", "headline", "desiredRole", "location"),
        ...shown(
          "externalId",
          "language",
          "place",
          "relocate",
          "skills",
          "projects",
          "source",
          "welcomedAt",
          "createdAt",
        ),
        ...shown("resumeFileId", "photoFileId", "videoFileId", "presentationFileId"),
        ...shown("available", "stage", "overallGrade", "sharedWithEmployers", "sharedWithUniversity"),
        ownerId: { as: "lookedAfterBy", name: users.name },
        ...{ programmeId: PROGRAM, universityId: { as: "university", name: organizations.name } },
        ...withheld(
          "answersSealed",
          "browserHash",
          "userId",
          "erasedAt",
          "sortName",
          "searchText",
          "skillWords",
          "nameSign",
          "phoneSign",
        ),
      },
    },
    // `joinRecords` has a line for each column.
    merge: { by: null, obstacles: accountObstacles },
    activity: null,
    history: addressConfirmed,
  },
});
