import { and, eq, inArray, sql } from "drizzle-orm";
import { readLife } from "~/features/candidates/server/life/lives";
import { undoStages } from "~/features/candidates/server/life/stages";
import { isInGoodStanding, wasAdmittedBy } from "~/features/candidates/standing";
import { receivedFrom } from "~/features/inbox/server/table-rules";
import { COHORT, PROGRAM } from "~/features/school/server/table-rules";
import { currentSeat } from "~/features/training/server/enrolments";
import type { TransactionScope } from "~/platform/server/context";
import type { Say, Twin } from "~/platform/server/merging";
import { withoutRepeats } from "~/platform/server/merging";
import { movingRows, readdressing } from "~/platform/server/person-rows";
import type { TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { files } from "~/platform/server/tables";
import { deleteDrafts } from "./drafts";
import { applied, decided } from "./history";
import { recordDecision } from "./seats";
import * as tables from "./tables";
import { admissionCases, applicationDrafts, applications, decisions, waitlist } from "./tables";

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

const SIGNED = sql`${waitlist.first} || ' ' || ${waitlist.last}`;

export const ADMISSION_RULES: TableRule[] = rulesFor(tables, {
  admissionCases: {
    erase: "delete",
    download: {
      file: "admission-status",
      columns: {
        ...{ programmeId: PROGRAM, cohortId: COHORT },
        ...shown("id", "state", "since", "attemptId"),
        ...withheld("candidateId", "applicationId", "turn"),
      },
    },
    merge: { by: admissionCases.candidateId, settle: withoutRepeats(admissionCases, "programmeId") },
    activity: {
      of: [admissionCases.candidateId, "candidateId"],
      times: [],
      ongoing: () => inArray(admissionCases.state, ["ready", "scoring", "held", "reserved"]),
    },
    history: null,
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
        ...withheld("candidateId", "submissionKey", "contentDigest", "formId"),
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
  decisionMails: ABOUT_THE_SCHOOL,
});
