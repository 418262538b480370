import { and, asc, count, desc, eq, getTableColumns, isNull, lt, lte, or, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { photoUrl } from "~/features/accounts/photo-url";
import { journeyWithin } from "~/features/accounts/server/reach";
import { users } from "~/features/accounts/server/tables";
import { businessDaysSince, firstDayInTime, WAITING_STATES } from "~/features/admissions/case-rules";
import { CASE_STATES, type CaseState } from "~/features/admissions/labels";
import { type CaseSummary, caseCounts, caseDetails, caseQuery, caseSummary } from "~/features/admissions/queue-schemas";
import { partialScores } from "~/features/assessments/server/results";
import { attempts, isDisputed } from "~/features/assessments/server/tables";
import type { Version } from "~/features/assessments/server/versions";
import { hasAssessment, readVersion } from "~/features/assessments/server/versions";
import { candidates } from "~/features/candidates/server/tables";
import { atCampus } from "~/features/school/server/campuses";
import { cohorts, programmes } from "~/features/school/server/tables";
import { byId } from "~/platform/fields";
import { type List, type ListQuery, listOf, withoutPaging } from "~/platform/lists";
import { may } from "~/platform/permissions";
import type { ActorScope, Scope } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
import { fetchPage, matchesFolded } from "~/platform/server/database/listing";
import { found } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { files } from "~/platform/server/tables";
import { instantAt } from "~/platform/zoned-time";
import { visibleCases } from "./access";
import { type Case, rowsOfCase } from "./cases";
import { answersAsGiven } from "./given-answers";
import { reservePlace } from "./reserve-list";
import { applications, admissionCases as cases, decisions, formVersions } from "./tables";

/** In any application of a case, also one that is not confirmed yet, since each mails the admins. */
export const ASKS_ACCOMMODATION: SQL = sql`${applications.answers}->'needsAccommodation' = 'true' and not ${applications.tooEarly}`;

async function findCases(
  { db, now, actor }: ActorScope,
  matching: SQL | undefined,
  order: SQL[],
  paging: ListQuery,
): Promise<List<Case & CaseSummary>> {
  const { first, last, email, photoFileId } = candidates;
  const select = () =>
    db
      .select({
        ...{ ...getTableColumns(cases), first, last, email, photoFileId },
        course: programmes.code,
        courseName: sql<string>`${programmes.name}`.as("course_name"),
        cohort: cohorts.name,
        score: attempts.score,
        versionId: attempts.versionId,
        passed: attempts.passed,
        disputed: isDisputed,
        reservePlace,
        hasAssessment: hasAssessment(cases.programmeId),
        needsAccommodation: sql<boolean>`exists (select from ${applications} where ${and(rowsOfCase(applications, cases), ASKS_ACCOMMODATION)})`,
      })
      .from(cases)
      .innerJoin(candidates, eq(candidates.id, cases.candidateId))
      .innerJoin(programmes, eq(programmes.id, cases.programmeId))

      .leftJoin(attempts, eq(attempts.id, cases.attemptId))
      .leftJoin(cohorts, eq(cohorts.id, cases.cohortId))
      .where(and(matching, visibleCases(actor)))
      .$dynamic();
  const { timeZone } = await readSettings(db);
  const page = await fetchPage(db, select, [...order, asc(cases.id)], paging);
  const versions = new Map<string | null, Version>();
  for (const { versionId } of page.items) if (versionId) versions.set(versionId, await readVersion(db, versionId));
  const unmarked = page.items.flatMap(({ attemptId: id, versionId, passed }) =>
    id && versionId && passed === null ? [{ id, versionId }] : [],
  );
  const partial = await partialScores(db, unmarked);
  const items = page.items.map((row) => ({
    ...row,
    soFar: partial.get(row.attemptId ?? "") ?? null,
    outOf: versions.get(row.versionId)?.outOf ?? null,
    passedWithPublicKey: Boolean(row.passed && versions.get(row.versionId)?.publicKey),
    email: row.email ?? "",
    needsAccommodation: row.needsAccommodation && may(actor, "admissions.decide"),
    photoUrl: photoUrl({ id: row.candidateId, photoFileId: row.photoFileId }),
    businessDaysWaiting: WAITING_STATES.includes(row.state) ? businessDaysSince(row.since, now, timeZone) : null,
  }));
  return { ...page, items };
}

const OLDEST_FIRST: (CaseState | undefined)[] = [...WAITING_STATES, "held"];

/** Those with a cohort there, and those without one whose programme has a cohort there that is not over. */
function forCampus({ now }: Scope, campusId: string): SQL | undefined {
  const taught = sql`${cases.programmeId} in (select programme_id from ${cohorts} where campus_id = ${campusId} and ends_on >= ${now}::date)`;
  return or(atCampus(cases.cohortId, campusId), and(isNull(cases.cohortId), taught));
}

function searchCases(scope: ActorScope, query: z.output<typeof caseQuery>, among?: SQL): Promise<List<CaseSummary>> {
  const matching = and(
    among,
    query.candidateId ? eq(cases.candidateId, query.candidateId) : undefined,
    query.state && eq(cases.state, query.state),
    query.course ? eq(programmes.code, query.course) : undefined,
    query.campusId ? forCampus(scope, query.campusId) : undefined,
    matchesFolded(candidates.searchText, query.q),
  );
  // A reserve list is shown in the order in which it gets the seats.
  const order =
    query.state === "reserved" ? asc(cases.turn) : (OLDEST_FIRST.includes(query.state) ? asc : desc)(cases.since);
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
      },
      (paging) => searchCases({ ...longScope(services, now), actor }, { ...input, ...paging }, lte(cases.since, now)),
    ),
  );

export const countCases = procedure({
  access: ["admissions.read"],
  route: "GET /admission-counts",
  summary: "Count the admissions queue by state",
})
  .output(caseCounts)
  .handler(async ({ context: { db, now, actor } }) => {
    const { timeZone, answerDays } = await readSettings(db);
    const rows = await db
      .select({ state: cases.state, total: count() })
      .from(cases)
      .where(visibleCases(actor))
      .groupBy(cases.state);
    const totals = Object.keys(CASE_STATES).map((state) => [
      state,
      rows.find((row) => row.state === state)?.total ?? 0,
    ]);
    const inTimeFrom = instantAt(firstDayInTime(now, timeZone, answerDays.to), "00:00", timeZone);
    return {
      states: Object.fromEntries(totals),
      overdue: await db.$count(cases, and(eq(cases.state, "ready"), lt(cases.since, inTimeFrom), visibleCases(actor))),
    };
  });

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
    const [sent] = summary.applicationId
      ? await db
          .select()
          .from(applications)
          .leftJoin(files, eq(files.id, applications.resumeFileId))
          .leftJoin(formVersions, eq(formVersions.id, applications.formId))
          .where(eq(applications.id, summary.applicationId))
      : [];
    const asking = await db
      .select()
      .from(applications)
      .where(and(rowsOfCase(applications, summary), ASKS_ACCOMMODATION))
      .orderBy(desc(applications.submittedAt));
    const requests = [...new Set(asking.flatMap(({ answers }) => answers.accommodation || []))];
    const application = sent && {
      ...(await answersAsGiven(context, sent.applications, sent.form_versions)),
      needsAccommodation: summary.needsAccommodation,
      accommodation: (summary.needsAccommodation && requests.join(" Earlier: ")) || undefined,
      submittedAt: sent.applications.submittedAt,
      confirmed: sent.applications.mergedAt !== null,
      resume: sent.files && { ...sent.files, url: `/api/v1/applications/${sent.applications.id}/resume` },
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
