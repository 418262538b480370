import { eq, inArray, or } from "drizzle-orm";
import type { PgTable, PgUpdateSetSource } from "drizzle-orm/pg-core";
import * as accounts from "~/features/accounts/server/tables";
import * as admissions from "~/features/admissions/server/tables";
import * as assessments from "~/features/assessments/server/tables";
import * as people from "~/features/candidates/server/tables";
import { deleteApplicationsBy } from "~/features/inbox/server/internships";
import * as inbox from "~/features/inbox/server/tables";
import { eraseFromCalendars } from "~/features/interviews/server/calendars/connections";
import * as interviews from "~/features/interviews/server/tables";
import { tellPanelsOfErasure } from "~/features/interviews/server/vanishing";
import { revokeLinks } from "~/features/payments/server/links";
import * as payments from "~/features/payments/server/tables";
import { tellCompaniesOfErasure } from "~/features/placements/server/mail";
import * as placements from "~/features/placements/server/tables";
import * as records from "~/features/records/server/tables";
import { publishedOutcomes } from "~/features/reports/server/tables";
import * as room from "~/features/room/server/tables";
import * as site from "~/features/site/server/tables";
import * as talent from "~/features/talent/server/tables";
import { removeFromMoodle } from "~/features/training/server/moodle/sync";
import * as training from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { deleteFiles } from "~/platform/server/files/stored-files";
import * as platform from "~/platform/server/tables";
import { hasRecord, mailTo, type Person, type PersonalTable, rowsOf } from "./person";
import * as privacy from "./tables";

type ErasureRule = { table: PgTable } & (
  | { erase(scope: Scope, person: Person): Promise<unknown> }
  /** A foreign key deletes the rows along with those of this table. */
  | { goesWith: PgTable }
  | { keptBecause: string }
);

function deleted(table: PersonalTable): ErasureRule {
  return { table, erase: ({ db }, person) => db.delete(table).where(rowsOf(table, person)) };
}

/** The row stays for counting, without the columns that could tell who it was. */
function blanked<Table extends PersonalTable>(table: Table, blanks: PgUpdateSetSource<Table>): ErasureRule {
  return { table, erase: async ({ db }, person) => db.update(table).set(blanks).where(rowsOf(table, person)) };
}

function goWith(goesWith: PgTable, ...tables: PgTable[]): ErasureRule[] {
  return tables.map((table) => ({ table, goesWith }));
}

function kept(keptBecause: string, ...tables: PgTable[]): ErasureRule[] {
  return tables.map((table) => ({ table, keptBecause }));
}

const emptiedRecord: ErasureRule = {
  table: people.candidates,
  erase: ({ db, now }, { candidateId }) =>
    db
      .update(people.candidates)
      .set({
        ...{
          first: "",
          last: "",
          skills: [],
          available: false,
          sharedWithEmployers: false,
          sharedWithUniversity: false,
        },
        ...{ email: null, emailConfirmedAt: null, browserHash: null, phone: null, location: null, relocate: null },
        ...{ headline: null, desiredRole: null, projects: [], welcomedAt: null },
        ...{ universityId: null, overallGrade: null, erasedAt: now },
      })
      .where(eq(people.candidates.id, candidateId)),
};

/** To them, and about them to anybody. */
const storedMail: ErasureRule = {
  table: platform.mail,
  erase: (scope, person) =>
    scope.db
      .delete(platform.mail)
      .where(or(rowsOf(platform.mail, person), eq(platform.mail.quotes, person.email), mailTo(scope, person))),
};

/** Also those that were paid for them under another address. Runs while their links and orders can still be found. */
const cardPayments: ErasureRule = {
  table: payments.cardPayments,
  async erase({ db }, person) {
    const { cardPayments: cards, orders, purchaseLinks: links } = payments;
    const ordered = db.select({ id: orders.cardPaymentId }).from(orders).where(rowsOf(orders, person));
    const linked = db.select({ id: links.id }).from(links).where(rowsOf(links, person));
    await db
      .update(cards)
      .set({ name: null, email: null, phone: null })
      .where(or(rowsOf(cards, person), inArray(cards.id, ordered), inArray(cards.linkId, linked)));
  },
};

/** What erasing a candidate does to every table. A test fails on a table that is not here. */
export const ERASURE_RULES: ErasureRule[] = [
  ...[people.education, people.experience, people.demographics, people.consents].map(deleted),
  ...[
    admissions.admissionCases,
    assessments.extraTime,
    admissions.applications,
    admissions.decisions,
    assessments.attempts,
    training.grades,
    training.mentorships,
  ].map(deleted),
  { table: interviews.calendarConnections, erase: eraseFromCalendars },
  ...goWith(interviews.calendarConnections, interviews.calendarBusyTimes, interviews.calendarEntries),
  {
    table: interviews.interviews,
    async erase(scope, person) {
      await tellPanelsOfErasure(scope, person.candidateId);
      // Who stands behind an offer is known from the interviews.
      await tellCompaniesOfErasure(scope, person.candidateId);
      await scope.db.delete(interviews.interviews).where(rowsOf(interviews.interviews, person));
    },
  },
  storedMail,
  ...[talent.savedCandidates, platform.links].map(deleted),
  deleted(records.merges),
  ...[privacy.privacyVisits, privacy.legalHolds].map(deleted),
  blanked(privacy.erasureRequests, { email: null, note: null, reason: null }),
  ...goWith(accounts.users, talent.nameHiders),
  ...kept(
    "counts only, frozen so that an erasure cannot be read from them",
    talent.cohortTallies,
    talent.publishedTotals,
  ),
  deleted(placements.documents),
  ...goWith(interviews.interviews, interviews.feedbackDrafts),
  ...kept("pairs of ids only", records.namesakes),
  ...[inbox.messages, admissions.waitlist, accounts.registrations].map(deleted),
  { table: inbox.internshipApplications, erase: (scope, { email }) => deleteApplicationsBy(scope, "email", email) },
  ...goWith(assessments.attempts, assessments.answers, assessments.attemptBrowsers),
  ...goWith(interviews.interviews, interviews.attendances, interviews.interviewColleagues, interviews.feedback),
  ...goWith(interviews.interviews, room.roomSeats, room.chatLines, room.codePads, room.interviewNotes),
  { table: platform.files, erase: (scope, person) => deleteFiles(scope, rowsOf(platform.files, person)) },
  {
    table: accounts.users,
    erase: async ({ db }, { userId }) => userId && db.delete(accounts.users).where(eq(accounts.users.id, userId)),
  },
  ...goWith(
    accounts.users,
    accounts.credentials,
    accounts.sessions,
    accounts.apiKeys,
    accounts.twoSteps,
    interviews.calendarChoices,
    interviews.calendarFeeds,
    training.cohortInstructors,
  ),
  ...[training.moodleAdditions, training.moodleGrades].map(deleted),
  {
    table: training.moodleAccounts,
    erase: async (scope, person) => hasRecord(person) && removeFromMoodle(scope, person.candidateId),
  },
  ...goWith(training.moodleAccounts, training.moodleEnrolments),
  ...kept("about Moodle's courses, and names nobody", training.moodleItems, training.moodlePulls),
  blanked(training.enrolments, { endReason: null }),
  blanked(placements.offers, { note: null, endReason: null }),
  blanked(placements.placements, { employerName: null, role: "", evidence: null, endReason: null }),
  ...kept("dates and one of three answers, which the outcomes count", placements.followUps),
  ...kept("a cohort's totals, as they were published", publishedOutcomes),
  cardPayments,
  {
    table: payments.purchaseLinks,
    async erase(scope, person) {
      const theirs = rowsOf(payments.purchaseLinks, person);
      await revokeLinks(scope, theirs);
      await scope.db.update(payments.purchaseLinks).set({ email: null }).where(theirs);
    },
  },
  blanked(payments.orders, { name: null, email: null, phone: null, note: null }),
  emptiedRecord,
  ...kept("ids and dates only, which point at the emptied record", people.stageEvents, platform.auditLog),
  ...kept("the books, which hold ids and amounts only", payments.refunds),
  ...kept("short-lived, and holds only random values and keyed hashes", platform.rateLimits, accounts.verifications),
  ...kept(
    "about the school or its partners, not about a candidate",
    ...[platform.installation, platform.settings, platform.jobWorkers, accounts.organizations, talent.requirements],
    ...[site.siteImages, site.articles, site.testimonials, site.employerLogos, site.legalTexts, site.visitCounts],
    ...[admissions.decisionMails, training.programmes, training.measures, training.cohorts],
    ...[training.cohortEvents, training.mentors],
    ...[assessments.assessments, assessments.assessmentVersions, assessments.programmeAssessments],
  ),
];
