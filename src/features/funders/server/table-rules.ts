import { eq } from "drizzle-orm";
import { PROGRAM } from "~/features/school/server/table-rules";
import { entry } from "~/platform/history";
import { withoutRepeats } from "~/platform/server/merging";
import {
  ABOUT_THE_SCHOOL,
  type HistorySource,
  kept,
  NO_TRACE,
  rulesFor,
  shown,
  type TableRule,
  withheld,
} from "~/platform/server/table-rules";
import * as tables from "./tables";

const { grantCharges, exclusions, quartersWithoutWork, workQuestions, jobProofs, fundingGrants } = tables;

const proved: HistorySource = {
  turn: "hiring",
  needs: "hiring.read",
  async read(db, { candidateId }) {
    const rows = await db.select().from(jobProofs).where(eq(jobProofs.candidateId, candidateId));
    return rows.flatMap(({ employerEmail, givenAt, acceptedAt, declinedAt }) => [
      ...entry(
        givenAt,
        "job",
        employerEmail ? "Agreed that their employer is asked to confirm a job" : "Sent a pay stub",
      ),
      ...entry(acceptedAt, "job", "Proof of a job accepted"),
      ...entry(declinedAt, "job", "Proof of a job set aside"),
    ]);
  },
};

// What an erasure leaves keeps a grant's figures as they were.
export const FUNDER_RULES: TableRule[] = rulesFor(tables, {
  funders: ABOUT_THE_SCHOOL,
  fundingGrants: ABOUT_THE_SCHOOL,
  sentReports: { aboutNobody: "totals, as they were sent" },
  grantCharges: {
    erase: { leaves: kept("grantId", "candidateId", "programmeId", "entryId", "helpId", "chargedAt") },
    download: {
      file: "grants",
      columns: {
        grantId: { as: "grant", name: fundingGrants.name },
        programmeId: PROGRAM,
        chargedAt: "shown",
        ...withheld("candidateId", "entryId", "helpId"),
      },
    },
    merge: {
      by: grantCharges.candidateId,
      label: "Charges to grants",
      settle: withoutRepeats(grantCharges, "grantId", "programmeId", "entryId", "helpId"),
    },
    ...NO_TRACE,
  },
  exclusions: {
    erase: { leaves: { ...kept("candidateId", "programmeId", "at"), reason: null } },
    download: {
      file: "report-exclusions",
      columns: { programmeId: PROGRAM, at: "shown", reason: "private", candidateId: "withheld" },
    },
    merge: { by: exclusions.candidateId, settle: withoutRepeats(exclusions, "programmeId") },
    ...NO_TRACE,
  },
  quartersWithoutWork: {
    erase: { leaves: kept("candidateId", "quarter", "at") },
    download: { file: "quarters-without-work", columns: { ...shown("quarter", "at"), candidateId: "withheld" } },
    merge: { by: quartersWithoutWork.candidateId, settle: withoutRepeats(quartersWithoutWork, "quarter") },
    ...NO_TRACE,
  },
  workQuestions: {
    erase: "delete",
    download: {
      file: "work-questions",
      columns: {
        ...shown("quarter", "placementId", "by", "sends", "answeredAt", "refused"),
        ...withheld("id", "candidateId", "dueAt", "raisedAt", "taskId"),
      },
    },
    merge: { by: workQuestions.candidateId, settle: withoutRepeats(workQuestions, "quarter", "placementId") },
    activity: { of: [workQuestions.candidateId, "candidateId"], times: [workQuestions.answeredAt] },
    history: null,
  },
  jobProofs: {
    erase: "delete",
    download: {
      file: "job-proofs",
      columns: {
        ...shown(
          "placementId",
          "fileId",
          "employerEmail",
          "verdict",
          "signedBy",
          "jobShown",
          "givenAt",
          "acceptedAt",
          "declinedAt",
        ),
        ...withheld("id", "candidateId"),
      },
    },
    merge: { by: jobProofs.candidateId, label: "Proofs of jobs" },
    activity: null,
    history: proved,
  },
});
