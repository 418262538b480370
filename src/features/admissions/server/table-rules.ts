import { and, eq, inArray, isNotNull, ne, or, sql } from "drizzle-orm";
import { readLife } from "~/features/candidates/server/life/lives";
import { undoStages } from "~/features/candidates/server/life/stages";
import { isInGoodStanding, wasAdmittedBy } from "~/features/candidates/standing";
import { receivedFrom } from "~/features/inbox/server/table-rules";
import { COHORT, PROGRAM } from "~/features/school/server/table-rules";
import { currentSeat } from "~/features/training/server/enrolments";
import type { TransactionScope } from "~/platform/server/context";
import type { Say, Twin } from "~/platform/server/merging";
import { withoutRepeats } from "~/platform/server/merging";
import { movingRows, readdressing, rowsOf, through } from "~/platform/server/person-rows";
import type { TableRule } from "~/platform/server/table-rules";
import {
  ABOUT_THE_SCHOOL,
  emptied,
  kept,
  NO_TRACE,
  partOf,
  rulesFor,
  shown,
  withheld,
} from "~/platform/server/table-rules";
import { files } from "~/platform/server/tables";
import { deleteDrafts } from "./drafts";
import { applied, decided } from "./history";
import { recordDecision } from "./seats";
import { acceptedSeats, overruled, passedSteps } from "./steps/history";
import * as tables from "./tables";
import {
  admissionCases,
  applicationDrafts,
  applications,
  decisions,
  findings,
  seatOffers,
  stepDocuments,
  stepNudges,
  stepReviews,
  stepVisits,
  waitlist,
} from "./tables";

/** Schools get rid of a duplicate by rejecting it, which must not end the real admission. */
async function upholdAdmissions(scope: TransactionScope, holder: Twin, twin: Twin, keptId: string): Promise<string[]> {
  const life = await readLife(scope, holder.id);
  const made = await scope.db
    .select()
    .from(decisions)
    .where(eq(decisions.candidateId, twin.id))
    .orderBy(decisions.position);
  const overruled = made.filter(
    ({ outcome, programmeId, decidedAt }) => outcome !== "admitted" && wasAdmittedBy(life, programmeId, decidedAt),
  );
  await undoStages(
    scope,
    overruled.map(({ id }) => ({ candidateId: twin.id, causeId: id })),
  );
  // The latest decision stands in the queue, so an admission that one of these would hide is made again.
  for (const programmeId of new Set(overruled.map((decision) => decision.programmeId))) {
    const seats = [
      await currentSeat(scope, { candidateId: holder.id, programmeId }),
      await currentSeat(scope, { candidateId: twin.id, programmeId }),
    ];
    const ruling = {
      candidateId: keptId,
      programmeId,
      outcome: "admitted",
      cohortId: seats.find(isInGoodStanding)?.cohortId,
    } as const;
    await recordDecision(scope, ruling, { note: "Stands after a merge." });
  }
  const turnedAway = overruled.some(({ outcome }) => outcome === "rejected" || outcome === "declined");
  return turnedAway ? ["One record was admitted, and the other turned down or withdrawn. The admission stands."] : [];
}

const settleDecisions: Say = async (scope, { kept, other }) => [
  ...(await upholdAdmissions(scope, other, kept, kept.id)),
  ...(await upholdAdmissions(scope, kept, other, kept.id)),
];

/** A reviewer who had both records counts once, and by a score if they have given one. */
const oneReviewEach: Say = async ({ db, now }, { kept, other }) => {
  await db.execute(sql`update ${stepReviews} set withdrawn_at = ${now} where id in (
    select id from (
      select id, candidate_id, first_value(candidate_id) over (
        partition by programme_id, step_id, reviewer_id order by scored_at is null, position desc) as best
      from ${stepReviews} where candidate_id in (${kept.id}, ${other.id}) and withdrawn_at is null and reviewer_id is not null) ranked
    where candidate_id <> best)`);
  return [];
};

const SIGNED = sql`${waitlist.first} || ' ' || ${waitlist.last}`;

export const ADMISSION_RULES: TableRule[] = rulesFor(tables, {
  admissionCases: {
    erase: "delete",
    download: {
      file: "admission-status",
      columns: {
        ...{ programmeId: PROGRAM, cohortId: COHORT },
        ...shown("id", "state", "since", "attemptId"),
        ...withheld("candidateId", "applicationId", "turn", "stepId", "waitingOn", "meetingAt", "triedFrom"),
      },
    },
    merge: { by: admissionCases.candidateId, settle: withoutRepeats(admissionCases, "programmeId") },
    activity: {
      of: [admissionCases.candidateId, "candidateId"],
      times: [],
      ongoing: () =>
        or(
          inArray(admissionCases.state, ["ready", "scoring", "held", "reserved"]),
          ne(admissionCases.waitingOn, "applicant"),
        ),
    },
    history: null,
  },
  findings: {
    ...partOf(applications),
    rows: through(findings.applicationId, applications),
    download: {
      file: "eligibility",
      columns: {
        ...shown("applicationId", "name", "explanation", "effect", "overruledAt"),
        ...{ reason: "confidential", ...withheld("id", "ruleId", "overruledBy") },
      },
    },
    history: overruled,
  },
  stepVisits: {
    erase: {
      leaves: {
        ...kept("id", "candidateId", "programmeId", "stepId", "kind", "title", "reachedAt", "passedAt", "how"),
        ...emptied("skippedBy", "reason"),
      },
    },
    download: {
      file: "admission-steps",
      columns: {
        ...{ programmeId: PROGRAM, reason: "confidential", ...shown("title", "reachedAt", "passedAt", "how") },
        ...withheld("id", "candidateId", "stepId", "kind", "skippedBy"),
      },
    },
    merge: { by: stepVisits.candidateId },
    activity: null,
    history: passedSteps,
  },
  stepDocuments: {
    erase: "delete",
    download: {
      file: "admission-documents",
      columns: {
        ...{ programmeId: PROGRAM, ...shown("label", "fileId", "state", "reason", "sentAt", "checkedAt") },
        ...withheld("id", "candidateId", "stepId", "itemId", "position", "checkedBy"),
      },
    },
    files: ({ candidateId }) => sql`select file_id from ${stepDocuments} where candidate_id = ${candidateId}`,
    merge: { by: stepDocuments.candidateId, label: "Admission documents" },
    activity: { of: [stepDocuments.candidateId, "candidateId"], times: [stepDocuments.sentAt] },
    history: null,
  },
  stepReviews: {
    erase: "delete",
    download: {
      file: "admission-reviews",
      rows: (person) => and(rowsOf(stepReviews, person), isNotNull(stepReviews.scoredAt)),
      columns: {
        ...{ programmeId: PROGRAM, scoredAt: "shown", scores: "confidential", comment: "confidential" },
        ...withheld("id", "candidateId", "stepId", "position", "reviewerId", "assignedAt", "withdrawnAt"),
      },
    },
    merge: { by: stepReviews.candidateId, label: "Reviews", settle: oneReviewEach },
    ...NO_TRACE,
  },
  stepNudges: {
    erase: "delete",
    download: { leftOutBecause: "repeats their mail" },
    merge: { by: stepNudges.candidateId, settle: withoutRepeats(stepNudges, "programmeId", "stepId", "dueAt") },
    ...NO_TRACE,
  },
  seatOffers: {
    erase: "delete",
    download: {
      file: "seat-offers",
      columns: {
        ...{
          programmeId: PROGRAM,
          ...shown("madeAt", "lastDay", "acceptedAt", "signedName", "signedText", "fileId", "lapsed"),
        },
        ...withheld("id", "candidateId", "remindedAt", "recordedBy", "endedAt"),
      },
    },
    files: ({ candidateId }) => sql`select file_id from ${seatOffers} where candidate_id = ${candidateId}`,
    merge: { by: seatOffers.candidateId, label: "Offers of a seat" },
    activity: { of: [seatOffers.candidateId, "candidateId"], times: [seatOffers.acceptedAt] },
    history: acceptedSeats,
  },
  applications: {
    erase: "delete",
    download: {
      file: "applications",
      columns: {
        programmeId: PROGRAM,
        heldDemographics: "private",
        ...shown("id", "answers", "resumeFileId", "photoFileId", "tooEarly"),
        ...shown("submittedAt", "mergedAt", "confirmedAt", "remindedAt"),
        ...withheld("candidateId", "submissionKey", "contentDigest", "formId", "judged"),
      },
    },
    // What they sent is theirs, whoever else sees the field.
    files: ({ candidateId }) =>
      sql`select f.id from ${applications} a, ${files} f where a.candidate_id = ${candidateId} and f.candidate_id = a.candidate_id and strpos((a.answers -> 'fields')::text, f.id::text) > 0`,
    merge: { by: applications.candidateId, label: "Applications" },
    activity: { of: [applications.candidateId, "candidateId"], times: [applications.submittedAt] },
    history: applied,
  },
  decisions: {
    erase: "delete",
    download: {
      file: "admission-decisions",
      columns: {
        ...{ programmeId: PROGRAM, cohortId: COHORT, note: "confidential" },
        ...shown("id", "outcome", "decidedAt"),
        ...withheld("candidateId", "position", "decidedBy"),
      },
    },
    merge: { by: decisions.candidateId, label: "Admission decisions", settle: settleDecisions },
    activity: { of: [decisions.candidateId, "candidateId"], times: [decisions.decidedAt] },
    history: decided,
  },
  waitlist: {
    ...receivedFrom(waitlist, SIGNED),
    async followAddress(scope, move) {
      const awaited = scope.db.select({ id: waitlist.programmeId }).from(waitlist).where(eq(waitlist.email, move.to));
      await scope.db
        .delete(waitlist)
        .where(and(movingRows(waitlist, move, SIGNED), inArray(waitlist.programmeId, awaited)));
      await readdressing(waitlist, SIGNED)(scope, move);
    },
    erase: "delete",
    download: {
      file: "waitlist",
      columns: {
        programmeId: PROGRAM,
        ...shown("id", "first", "last", "email", "language", "createdAt", "handledAt", "mailedAt"),
      },
    },
  },
  applicationDrafts: {
    erase: { by: (scope, { email }) => deleteDrafts(scope, eq(applicationDrafts.email, email)) },
    download: {
      file: "unfinished-applications",
      columns: {
        programmeId: PROGRAM,
        ...shown("email", "typed", "savedAt"),
        ...withheld("id", "keyHash", "track", "files", "submittedAt"),
      },
    },
    files: ({ email }) =>
      sql`select value::uuid from ${applicationDrafts}, jsonb_each_text(files) where email = ${email}`,
    // Its link went to the old address, which may be a stranger's.
    followAddress: (scope, { person }) => deleteDrafts(scope, eq(applicationDrafts.email, person.email)),
    merge: null,
    activity: { of: [applicationDrafts.email, "email"], times: [applicationDrafts.savedAt] },
    history: null,
  },
  formVersions: ABOUT_THE_SCHOOL,
  formDrafts: ABOUT_THE_SCHOOL,
  formPageCounts: ABOUT_THE_SCHOOL,
  admissionPlans: ABOUT_THE_SCHOOL,
  decisionMails: ABOUT_THE_SCHOOL,
});
