import { and, eq, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import * as accounts from "~/features/accounts/server/tables";
import * as admissions from "~/features/admissions/server/tables";
import * as assessments from "~/features/assessments/server/tables";
import * as people from "~/features/candidates/server/tables";
import * as inbox from "~/features/inbox/server/tables";
import * as interviews from "~/features/interviews/server/tables";
import * as payments from "~/features/payments/server/tables";
import * as placements from "~/features/placements/server/tables";
import { mailTo, type Person, type PersonalTable, rowsOf } from "~/features/privacy/server/person";
import * as privacy from "~/features/privacy/server/tables";
import * as records from "~/features/records/server/tables";
import { publishedOutcomes } from "~/features/reports/server/tables";
import * as room from "~/features/room/server/tables";
import * as site from "~/features/site/server/tables";
import * as talent from "~/features/talent/server/tables";
import * as training from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import * as platform from "~/platform/server/tables";
import { readActivity, readAnswers, readPads, readSaves } from "./readers";
import { type ExportRule, exported, exportedWhere, leftOut } from "./rule";

/** Rows that belong to the person's rows of another table. */
function through(column: PgColumn, parent: PersonalTable & { id: PgColumn }): (person: Person) => SQL {
  const source: PgTable = parent;
  return (person) => sql`${column} in (select ${parent.id} from ${source} where ${rowsOf(parent, person)})`;
}

function ofAccount(column: PgColumn): (person: Person) => SQL | undefined {
  return ({ userId }) => (userId ? eq(column, userId) : undefined);
}

/** A line keeps its writer's name, not their id. */
function ownChat(person: Person): SQL | undefined {
  const { chatLines } = room;
  const names = sql`select first || ' ' || last from ${people.candidates} where id = ${person.candidateId}
    union select name from ${records.merges} where candidate_id = ${person.candidateId}`;
  return and(through(chatLines.interviewId, interviews.interviews)(person), sql`${chatLines.author} in (${names})`);
}

/** To their address, or to one that they had before. Mail about them to others is those people's. */
function ownMail(person: Person, scope: Scope): SQL | undefined {
  const { mail } = platform;
  const toNoAccount = sql`not exists (select from ${accounts.users} where ${accounts.users.email} = ${mail.recipient})`;
  return or(
    mailTo(scope, person),
    and(eq(mail.candidateId, person.candidateId), isNull(mail.userId), isNull(mail.quotes), toNoAccount),
  );
}

export function ownFiles(person: Person, { db }: Scope): SQL | undefined {
  const { files } = platform;
  const { internshipApplications: applications } = inbox;
  const resumes = db.select({ id: applications.resumeFileId }).from(applications).where(rowsOf(applications, person));
  // An array, so that each half can use an index.
  return or(rowsOf(files, person), sql`${files.id} = any(array${resumes})`);
}

/** What a person's download takes from every table. A test fails on a table that is not here. */
export const EXPORT_RULES: ExportRule[] = [
  exported(people.candidates, "profile", { omit: ["erasedAt"] }),
  exported(people.education, "education"),
  exported(people.experience, "experience"),
  exported(people.demographics, "self-identification"),
  exported(people.consents, "consents"),
  exported(people.stageEvents, "stages"),
  exported(records.merges, "merged-records"),

  exportedWhere(accounts.users, "account", ofAccount(accounts.users.id)),
  exportedWhere(accounts.sessions, "sessions", ofAccount(accounts.sessions.userId), { omit: ["id"] }),
  exportedWhere(accounts.twoSteps, "two-step-sign-in", ofAccount(accounts.twoSteps.userId), { omit: ["lastStep"] }),
  exported(accounts.registrations, "registrations"),

  exported(inbox.messages, "messages"),
  exported(inbox.internshipApplications, "internship-applications"),
  exported(admissions.waitlist, "waitlist"),
  exported(admissions.applications, "applications"),
  exported(admissions.admissionCases, "admission-status"),
  exported(admissions.decisions, "admission-decisions", { confidential: ["note"] }),
  // Beside the answers, the marks would give away the key.
  exported(assessments.attempts, "assessments", { omit: ["marks"] }),
  { table: assessments.answers, file: "assessment-answers", read: readAnswers },
  exported(assessments.extraTime, "extra-time"),

  exported(training.enrolments, "enrollments", { confidential: ["endReason"] }),
  exported(training.grades, "grades"),
  exported(training.mentorships, "mentor"),
  exported(training.moodleAccounts, "moodle-account", { omit: ["failure"] }),
  exportedWhere(
    training.moodleEnrolments,
    "moodle-courses",
    through(training.moodleEnrolments.accountId, training.moodleAccounts),
  ),
  exported(training.moodleAdditions, "moodle-additions"),
  exported(training.moodleGrades, "moodle-grades"),

  exported(payments.purchaseLinks, "payment-links", { omit: ["id"] }),
  exported(payments.cardPayments, "card-payments", { omit: ["id", "stripeId"] }),
  exported(payments.orders, "orders"),
  exportedWhere(payments.refunds, "refunds", through(payments.refunds.orderId, payments.orders)),

  { table: talent.savedCandidates, file: "saved-by-employers", read: readSaves },
  exportedWhere(interviews.interviews, "interviews", (person, _, copy) =>
    and(rowsOf(interviews.interviews, person), copy === "own" ? eq(interviews.interviews.withheld, false) : undefined),
  ),
  exportedWhere(
    interviews.feedback,
    "interview-feedback",
    (person, _, copy) =>
      and(
        through(interviews.feedback.interviewId, interviews.interviews)(person),
        copy === "own" ? eq(interviews.feedback.deciding, true) : undefined,
      ),
    { confidential: ["ratings", "comments", "newMeeting"] },
  ),
  exportedWhere(room.chatLines, "interview-chat", ownChat),
  { table: room.codePads, file: "interview-code", read: readPads },
  exportedWhere(interviews.calendarChoices, "calendar-choice", ofAccount(interviews.calendarChoices.userId)),
  exportedWhere(interviews.calendarFeeds, "calendar-feed", ofAccount(interviews.calendarFeeds.userId)),
  exportedWhere(
    interviews.calendarConnections,
    "calendar-connection",
    ofAccount(interviews.calendarConnections.userId),
  ),
  exportedWhere(interviews.calendarBusyTimes, "calendar-busy-times", ({ userId }, { db }) => {
    const { calendarConnections: connections, calendarBusyTimes } = interviews;
    if (!userId) return undefined;
    const own = db.select({ id: connections.id }).from(connections).where(eq(connections.userId, userId));
    return inArray(calendarBusyTimes.connectionId, own);
  }),
  exported(placements.offers, "offers"),
  exported(placements.placements, "jobs"),
  exported(placements.followUps, "follow-ups"),
  exported(placements.documents, "hiring-documents"),

  // Bodies hold links that sign people in.
  exportedWhere(platform.mail, "mail", ownMail, { omit: ["recipient", "text", "html", "ics", "quotes", "traceless"] }),
  exportedWhere(platform.files, "files", ownFiles),
  { table: platform.auditLog, file: "activity", read: readActivity },
  exported(privacy.erasureRequests, "erasure-requests"),

  ...leftOut(
    "an interviewer's own jottings, which nobody else may read",
    room.interviewNotes,
    interviews.feedbackDrafts,
  ),
  ...leftOut("the school's legal affairs", privacy.legalHolds),
  ...leftOut(
    "about other people",
    records.namesakes,
    interviews.interviewColleagues,
    talent.nameHiders,
    training.cohortInstructors,
  ),
  ...leftOut(
    "secrets, and the hashes that stand for them",
    ...[accounts.credentials, accounts.verifications, assessments.attemptBrowsers],
    ...[platform.links, platform.rateLimits, privacy.privacyVisits],
  ),
  ...leftOut("repeats their interviews", interviews.attendances, interviews.calendarEntries, room.roomSeats),
  ...leftOut(
    "about the school or its partners, not about a candidate",
    ...[platform.installation, platform.settings, platform.jobWorkers, accounts.organizations, accounts.apiKeys],
    ...[site.siteImages, site.articles, site.testimonials, site.employerLogos, site.legalTexts, site.visitCounts],
    ...[admissions.decisionMails, training.programmes, training.measures, training.cohorts],
    ...[training.cohortEvents, training.mentors, training.moodleItems, training.moodlePulls],
    ...[assessments.assessments, assessments.assessmentVersions, assessments.programmeAssessments],
    ...[talent.requirements, talent.cohortTallies, talent.publishedTotals, publishedOutcomes],
  ),
];
