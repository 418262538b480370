import type { SQL } from "drizzle-orm";
import { and, eq, isNotNull, sql } from "drizzle-orm";
import { z } from "zod";
import { UNDERWAY } from "~/features/admissions/case-rules";
import type { CaseState } from "~/features/admissions/labels";
import type { Case } from "~/features/admissions/server/case-key";
import { confirm } from "~/features/admissions/server/confirming";
import { seatState } from "~/features/admissions/server/declining";
import { hasLapsed, offerAsShown, offersOf } from "~/features/admissions/server/offers/offers";
import { caseOfLink, issueStatusLink, lockCase } from "~/features/admissions/server/status-link";
import type { Application } from "~/features/admissions/server/tables";
import { admissionCases, applications } from "~/features/admissions/server/tables";
import type { StepKind } from "~/features/admissions/steps/kinds";
import { titleOf } from "~/features/admissions/steps/plan";
import type { Step } from "~/features/admissions/steps/plan-schemas";
import type { ApplicantStatus } from "~/features/admissions/steps/status-schemas";
import { applicantStatus, ownApplication } from "~/features/admissions/steps/status-schemas";
import { documentFor } from "~/features/admissions/steps/waits";
import { candidates } from "~/features/candidates/server/tables";
import { ASSESSMENT_PATHS } from "~/features/candidates/track-paths";
import { chosenCohort } from "~/features/school/server/cohorts";
import { programmeById } from "~/features/school/server/programmes";
import { programmes } from "~/features/school/server/tables";
import { byId, byToken, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Actor, Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { onlyRow } from "~/platform/server/database/connection";
import { found } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { files } from "~/platform/server/tables";
import { readPlan } from "./plans";
import { explanationsOf, findingsOf } from "./rules";
import { progressOf, workOf } from "./work";

// The applicant's own page.

const SHOWN_AS: Partial<Record<CaseState, ApplicantStatus["state"]>> = {
  ...{ stopped: "stopped", failed: "failed", held: "held", reserved: "reserved" },
  ...{ admitted: "admitted", rejected: "rejected", declined: "declined" },
};

async function currentOf(
  scope: Scope,
  standing: Case,
  step: Step,
  application: Application | undefined,
): Promise<ApplicantStatus["current"]> {
  const { documents } = await workOf(scope, standing);
  const stored = await scope.db
    .select()
    .from(files)
    .where(
      isAnyOf(
        files.id,
        documents.flatMap(({ fileId }) => fileId ?? []),
      ),
    );
  const { code } = await programmeById(scope, standing.programmeId);
  const paths: Partial<Record<StepKind, string>> = {
    form: `/apply/${encodeURIComponent(code)}`,
    assessment: `${ASSESSMENT_PATHS[application?.answers.bootCamp ? "bootcamp" : "standard"]}?course=${encodeURIComponent(code)}`,
  };
  return {
    ...{ ...step, title: titleOf(step), path: paths[step.kind] ?? null },
    theirTurn: standing.waitingOn ? standing.waitingOn === "applicant" : standing.state !== "scoring",
    documents: step.documents.map(({ id: itemId, label }) => {
      const { state = "missing" as const, reason = null, fileId } = documentFor(documents, step.id, itemId) ?? {};
      return { itemId, label, state, reason, name: stored.find(({ id }) => id === fileId)?.name ?? null };
    }),
  };
}

async function applicationOf({ db }: Scope, { applicationId }: Case): Promise<Application | undefined> {
  return applicationId
    ? (await db.select().from(applications).where(eq(applications.id, applicationId)))[0]
    : undefined;
}

export const getStatus = procedure({
  access: "anyone",
  route: "GET /application-status/{token}",
  summary: "See where one's application stands, and the one thing to do next",
})
  .input(byToken)
  .output(applicantStatus)
  .handler(async ({ input, context }) => {
    const standing = await caseOfLink(context, input.token);
    const { state, programmeId, cohortId } = standing;
    const person = onlyRow(await context.db.select().from(candidates).where(eq(candidates.id, standing.candidateId)));
    const [{ steps }, application] = [await readPlan(context, programmeId), await applicationOf(context, standing)];
    const progress = progressOf(standing, steps, (await workOf(context, standing)).visits);
    const offer = await offerAsShown(context, standing, person);
    const step = steps.find(({ id }) => progress.get(id) === "current");

    const isVouchedFor = application?.confirmedAt || (application?.mergedAt && person.emailConfirmedAt);
    return {
      ...{ first: person.first, courseName: (await programmeById(context, programmeId)).name },
      state: offer ? "offered" : (await hasLapsed(context, standing)) ? "lapsed" : (SHOWN_AS[state] ?? "underway"),
      unconfirmed: Boolean(application && !isVouchedFor && UNDERWAY.includes(state)),
      steps: steps.map((one) => {
        const own = progress.get(one.id);
        return { id: one.id, title: titleOf(one), progress: own === "current" || own === "ahead" ? own : "done" };
      }),
      current: step ? await currentOf(context, standing, step, application) : null,
      explanations: state === "stopped" ? explanationsOf(await findingsOf(context, standing)) : [],
      cohort: cohortId && state !== "declined" ? await chosenCohort(context, cohortId) : null,
      offer,
      hasSigned: (await offersOf(context, standing)).some(({ fileId }) => fileId),
      mayDecline: (await seatState(context, standing)) === "open",
    };
  });

export const confirmOnOwnPage = procedure({
  access: "anyone",
  route: "POST /application-status/{token}/confirmation",
  summary: "Confirm the address and the application, from one's own page",
  audit: "application.confirmed",
})
  .input(byToken)
  .output(done)
  .handler(async ({ input, context }) => {
    const { candidate, standing } = await lockCase(context, () => caseOfLink(context, input.token));
    const application = await applicationOf(context, standing);
    context.about({ candidateId: candidate.id });
    if (application) await confirm(context, candidate, application);
    return DONE;
  });

const isOwn = ({ candidateId }: Actor): SQL => (candidateId ? eq(admissionCases.candidateId, candidateId) : sql`false`);

export const listOwnApplications = procedure({
  access: ["student"],
  route: "GET /me/applications",
  summary: "List one's applications that are in a step, or have a seat to accept",
})
  .output(listOf(ownApplication))
  .handler(async ({ context: { db, actor } }) => {
    const items = await db
      .select({
        id: admissionCases.id,
        courseName: programmes.name,
        theirTurn: sql<boolean>`${admissionCases.waitingOn} = 'applicant'`,
      })
      .from(admissionCases)
      .innerJoin(programmes, eq(programmes.id, admissionCases.programmeId))
      .where(and(isOwn(actor), isNotNull(admissionCases.stepId)));
    return { items, total: items.length };
  });

export const createStatusLink = procedure({
  access: ["student"],
  route: "POST /me/applications/{id}/link",
  summary: "Get a link to the page of one's own application",
  limit: classroomLimit("status-links"),
})
  .input(byId)
  .output(z.object({ url: z.string() }))
  .handler(async ({ input, context }) => {
    const own = and(eq(admissionCases.id, input.id), isOwn(context.actor));
    return { url: await issueStatusLink(context, found(await context.db.select().from(admissionCases).where(own))) };
  });
