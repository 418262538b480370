import * as admissions from "~/features/admissions/server/tables";
import * as assessments from "~/features/assessments/server/tables";
import * as people from "~/features/candidates/server/tables";
import * as interviews from "~/features/interviews/server/tables";
import * as payments from "~/features/payments/server/tables";
import * as placements from "~/features/placements/server/tables";
import * as privacy from "~/features/privacy/server/tables";
import { merges, namesakes } from "~/features/records/server/tables";
import * as talent from "~/features/talent/server/tables";
import * as training from "~/features/training/server/tables";
import * as platform from "~/platform/server/tables";
import { accountObstacles } from "./accounts";
import { keepAnsweredFollowUps, overlappingInterviews, twiceHired, twiceInvited } from "./hiring";
import { appendedEntries, followAddress, keepApart, keptRowWins, legalHoldObstacles, withoutRepeats } from "./repeats";
import { type MergeRule, moved } from "./rule";
import {
  followInMoodle,
  keepLongerExtraTime,
  keepOneMentor,
  rivalSeats,
  settleAttempts,
  settleGrades,
  settleSeats,
} from "./schooling";
import { interleaveStages } from "./standing";

/** What a merge does to each table that names a candidate, in order. A test fails on such a table that is not here. */
export const MERGE_RULES: MergeRule[] = [
  { table: people.candidates, obstacles: accountObstacles },
  moved(people.education, {
    label: "Education entries",
    settle: appendedEntries(people.education, ["institution", "degreeLevel", "degree", "start", "end"]),
  }),
  moved(people.experience, {
    label: "Experience entries",
    settle: appendedEntries(people.experience, ["title", "company", "start", "end", "accomplishments"]),
  }),
  moved(people.demographics, {
    settle: keptRowWins(
      people.demographics,
      "Both have self-identification answers, which differ. The kept record's stand.",
    ),
  }),
  moved(people.consents),
  // Worked out afresh once everything has moved.
  moved(admissions.admissionCases, { settle: withoutRepeats(admissions.admissionCases, "programmeId") }),
  moved(admissions.applications, { label: "Applications" }),
  moved(admissions.decisions, { label: "Admission decisions" }),
  moved(assessments.attempts, { label: "Assessment attempts", settle: settleAttempts }),
  moved(assessments.extraTime, { settle: keepLongerExtraTime }),
  moved(training.enrolments, { label: "Enrollments", obstacles: rivalSeats, settle: settleSeats }),
  moved(training.grades, { label: "Grades, past ones included", settle: settleGrades }),
  moved(training.mentorships, { label: "Mentor", settle: keepOneMentor }),
  { table: training.moodleAccounts, settle: followInMoodle },
  // Those go along with the accounts.
  ...[training.moodleGrades, training.moodleAdditions].map((table) => ({ table })),
  moved(people.stageEvents, { settle: interleaveStages }),
  moved(payments.orders, { label: "Payments" }),
  moved(payments.purchaseLinks),
  moved(talent.savedCandidates, {
    label: "Saved by employers",
    settle: withoutRepeats(talent.savedCandidates, "userId"),
  }),
  moved(interviews.interviews, { label: "Interviews", settle: twiceInvited }),
  { table: interviews.attendances, column: interviews.attendances.personId, obstacles: overlappingInterviews },
  moved(placements.offers, { label: "Offers" }),
  moved(placements.placements, { label: "Placements", obstacles: twiceHired }),
  moved(placements.followUps, { settle: keepAnsweredFollowUps }),
  moved(placements.documents, { label: "Hiring documents" }),
  // With it, every other table that names its person by address. It marks mail, so it comes before mail moves.
  { table: admissions.waitlist, settle: followAddress },
  moved(platform.files, { label: "Files" }),
  ...[platform.mail, platform.links, platform.auditLog, merges].map((table) => moved(table)),
  moved(privacy.legalHolds, { obstacles: legalHoldObstacles }),
  { table: namesakes, settle: keepApart },
];
