import { and, asc, desc, eq, getTableColumns, isNull, lte, notInArray, or, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { journeyWithin } from "~/features/accounts/server/reach";
import { users } from "~/features/accounts/server/tables";
import { businessDaysSince, UNDECIDED, WAITING_STATES } from "~/features/admissions/case-rules";
import { CASE_STATES, type CaseState } from "~/features/admissions/labels";
import { type CaseSummary, caseDetails, caseQuery, caseSummary } from "~/features/admissions/queue-schemas";
import { OFFER_TITLE } from "~/features/admissions/steps/kinds";
import { titleOf } from "~/features/admissions/steps/plan";
import type { Plan } from "~/features/admissions/steps/plan-schemas";
import { partialScores } from "~/features/assessments/server/results";
import { attempts, isDisputed } from "~/features/assessments/server/tables";
import type { Version } from "~/features/assessments/server/versions";
import { hasAssessment, readVersion } from "~/features/assessments/server/versions";
import { candidates } from "~/features/candidates/server/tables";
import { atCampus } from "~/features/school/server/campuses";
import { cohorts, programmes } from "~/features/school/server/tables";
import { DAY_MS } from "~/platform/durations";
import { byId } from "~/platform/fields";
import { type List, type ListQuery, listOf, withoutPaging } from "~/platform/lists";
import { may } from "~/platform/permissions";
import type { ActorScope, Scope } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
import { fetchPage, matchesFolded } from "~/platform/server/database/listing";
import { updatedFilter } from "~/platform/server/database/row-changes";
import { found } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { visibleCases } from "./access";
import { asShown } from "./blind";
import { type Case, rowsOfCase } from "./case-key";
import { applicationAsSent } from "./given-answers";
import { reservePlace } from "./reserve-list";
import { readPlans } from "./steps/plans";
import { applications, admissionCases as cases, decisions, findings, seatOffers, stepReviews } from "./tables";
import { isTaughtAt, wantedCampus } from "./wanted-campus";

/** In any application of a case, also one that is not confirmed yet, since each mails the admins. */
export const ASKS_ACCOMMODATION: SQL = sql`${applications.answers}->'needsAccommodation' = 'true' and not ${applications.tooEarly}`;

/** A booked time that has passed waits for the school to say whether they came. */
function stepOf(
  row: Case & { reviewers: string[]; lastDay: string | null },
  plan: Plan | undefined,
  now: Date,
): CaseSummary["step"] {
  const { stepId: id, waitingOn, meetingAt, since, reviewers, lastDay } = row;
  if (!id || !waitingOn) return null;
  const step = plan?.steps.find((one) => one.id === id);
  const isOver = meetingAt && meetingAt <= now;
  return {
    ...{
      id,
      title: step ? titleOf(step) : OFFER_TITLE,
      waitingOn: isOver ? "school" : waitingOn,
      meetingAt,
      reviewers,
      lastDay,
    },
    days: Math.floor((+now - +(isOver ? meetingAt : since)) / DAY_MS),
  };
}

async function findCases(
  { db, now, actor, services }: ActorScope,
  matching: SQL | undefined,
  order: SQL[],
  paging: ListQuery,
): Promise<List<Case & CaseSummary>> {
  const { first, last, email, photoFileId } = candidates;
  const settings = await readSettings(db);
  const { timeZone } = settings;
  const today = dateIn(now, timeZone);
  const select = () =>
    db
      .select({
        ...{ ...getTableColumns(cases), first, last, email, photoFileId },
        course: programmes.code,
        courseName: sql<string>`${programmes.name}`.as("course_name"),
        cohort: cohorts.name,
        wantedCampusId: wantedCampus(today),
        score: attempts.score,
        versionId: attempts.versionId,
        passed: attempts.passed,
        disputed: isDisputed,
        reservePlace,
        flags: sql<
          string[]
        >`array(select name from ${findings} where application_id = ${cases.applicationId} and overruled_at is null order by name)`,
        reviewers: sql<string[]>`array(select u.name from ${stepReviews} r join ${users} u on u.id = r.reviewer_id
          where r.candidate_id = ${cases.candidateId} and r.programme_id = ${cases.programmeId} and r.step_id = ${cases.stepId} and r.scored_at is null and r.withdrawn_at is null order by 1)`,
        lastDay: sql<string | null>`(select max(o.last_day)::text from ${seatOffers} o
          where o.candidate_id = ${cases.candidateId} and o.programme_id = ${cases.programmeId} and o.ended_at is null)`,
        hasAssessment: hasAssessment(cases.programmeId),
        // Without the offset, the planner reads every application for one page of a long list.
        needsAccommodation: sql<boolean>`exists (select from ${applications} where ${and(rowsOfCase(applications, cases), ASKS_ACCOMMODATION)} offset 0)`,
      })
      .from(cases)
      .innerJoin(candidates, eq(candidates.id, cases.candidateId))
      .innerJoin(programmes, eq(programmes.id, cases.programmeId))

      .leftJoin(attempts, eq(attempts.id, cases.attemptId))
      .leftJoin(cohorts, eq(cohorts.id, cases.cohortId))
      .where(and(matching, visibleCases(actor)))
      .$dynamic();
  const page = await fetchPage(db, select, [...order, asc(cases.id)], paging);
  const versions = new Map<string | null, Version>();
  for (const { versionId } of page.items) if (versionId) versions.set(versionId, await readVersion(db, versionId));
  const unmarked = page.items.flatMap(({ attemptId: id, versionId, passed }) =>
    id && versionId && passed === null ? [{ id, versionId }] : [],
  );
  const partial = await partialScores(db, unmarked);
  const plans = await readPlans(
    { db, now, services },
    page.items.filter(({ stepId }) => stepId),
  );
  const items = page.items.map((row) => ({
    ...row,
    ...asShown(settings, row),
    step: stepOf(row, plans.get(row.programmeId), now),
    soFar: partial.get(row.attemptId ?? "") ?? null,
    outOf: versions.get(row.versionId)?.outOf ?? null,
    passedWithPublicKey: Boolean(row.passed && versions.get(row.versionId)?.publicKey),
    needsAccommodation: row.needsAccommodation && may(actor, "admissions.decide"),

    businessDaysWaiting: WAITING_STATES.includes(row.state) ? businessDaysSince(row.since, now, timeZone) : null,
  }));
  return { ...page, items };
}

const OLDEST_FIRST: (CaseState | undefined)[] = [...WAITING_STATES, "in_step", "held"];

/** Those with a cohort there, and those without one who chose no other campus and whose programme is taught there. */
async function forCampus(scope: Scope, campusId: string): Promise<SQL | undefined> {
  const today = await schoolToday(scope);
  const mayCome = and(isTaughtAt(campusId, today), sql`coalesce(${wantedCampus(today)} = ${campusId}, true)`);
  return or(atCampus(cases.cohortId, campusId), and(isNull(cases.cohortId), mayCome));
}

async function searchCases(
  scope: ActorScope,
  query: z.output<typeof caseQuery>,
  among?: SQL,
): Promise<List<CaseSummary>> {
  // Or a search would say who is behind a hidden name.
  const isBlind = query.q && (await readSettings(scope.db)).hideNames;
  const matching = and(
    among,
    query.candidateId ? eq(cases.candidateId, query.candidateId) : undefined,
    query.stepId && (query.state ?? "in_step") === "in_step"
      ? eq(cases.stepId, query.stepId)
      : query.state && eq(cases.state, query.state),
    isBlind ? notInArray(cases.state, UNDECIDED) : undefined,
    updatedFilter(cases.id, query),
    query.course ? eq(programmes.code, query.course) : undefined,
    query.campusId ? await forCampus(scope, query.campusId) : undefined,
    matchesFolded(candidates.searchText, query.q),
  );
  // A reserve list is shown in the order in which it gets the seats.
  const order =
    query.state === "reserved"
      ? asc(cases.turn)
      : (query.stepId || OLDEST_FIRST.includes(query.state) ? asc : desc)(cases.since);
  return findCases(scope, matching, [order], query);
}

export const listCases = procedure({
  access: ["admissions.read"],
  route: "GET /admission-cases",
  summary: "List the admissions queue: the longest wait first, or of settled cases the latest",
})
  .input(caseQuery)
  .output(listOf(caseSummary))
  .handler(({ input, context }) => searchCases(context, input));

export const exportCases = procedure({
  access: ["admissions.read"],
  route: "GET /admission-cases/export",
  summary: "Export every case that the filters match",
  audit: "admission_cases.exported",
  ...CSV_ROUTE,
})
  .input(caseQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) =>
    csvExport<CaseSummary>(
      "admissions",
      {
        first: (row) => row.first,
        last: (row) => row.last,
        email: (row) => row.email,
        program: (row) => row.courseName,
        state: (row) => CASE_STATES[row.state],
        since: (row) => row.since,
        "business days waiting": (row) => row.businessDaysWaiting,
        score: (row) => row.score,
        "out of": (row) => row.outOf,
        cohort: (row) => row.cohort,
        "place on the reserve list": (row) => row.reservePlace,
        step: (row) => row.step?.title ?? null,
        "waiting on": (row) => row.step?.waitingOn ?? null,
        "rules not met": (row) => row.flags.join("; "),
      },
      (paging) => searchCases({ ...longScope(services, now), actor }, { ...input, ...paging }, lte(cases.since, now)),
    ),
  );

export const getCase = procedure({
  access: ["admissions.read"],
  route: "GET /admission-cases/{id}",
  summary: "Read a case with its application and decisions",
  audit: "application.viewed",
})
  .input(byId)
  .output(caseDetails)
  .handler(async ({ input, context }) => {
    const { db } = context;
    const summary = found((await findCases(context, eq(cases.id, input.id), [], { page: 1, pageSize: 2 })).items);
    context.about({ candidateId: summary.candidateId });
    const sent = await applicationAsSent(context, summary);
    const asking = await db
      .select()
      .from(applications)
      .where(and(rowsOfCase(applications, summary), ASKS_ACCOMMODATION))
      .orderBy(desc(applications.submittedAt));
    const requests = [...new Set(asking.flatMap(({ answers }) => answers.accommodation || []))];
    const application = sent && {
      ...sent,
      accommodation: (summary.needsAccommodation && requests.join(" Earlier: ")) || undefined,
    };
    const made = await db
      .select({ ...getTableColumns(decisions), by: users.name })
      .from(decisions)
      .leftJoin(users, eq(users.id, decisions.decidedBy))
      .where(rowsOfCase(decisions, summary))
      .orderBy(desc(decisions.position));
    return { ...summary, application: application ?? null, decisions: made };
  });

export const downloadApplicationResume = procedure({
  access: ["admissions.read"],
  route: "GET /applications/{id}/resume",
  summary: "Download the resume that came with an application",
  audit: "resume.read",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) => {
    const { candidateId, resumeFileId } = found(
      await context.db
        .select()
        .from(applications)
        .where(
          and(
            eq(applications.id, input.id),
            journeyWithin(context.actor, applications.candidateId, applications.programmeId),
          ),
        ),
    );
    context.about({ candidateId });
    return downloadFile(context, resumeFileId);
  });
