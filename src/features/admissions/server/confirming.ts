import { and, eq, gt, isNotNull, isNull } from "drizzle-orm";
import { z } from "zod";
import { applicationToConfirm } from "~/features/admissions/schemas";
import { isBuiltInStep } from "~/features/admissions/steps/kinds";
import { assessmentIsNext } from "~/features/admissions/steps/plan";
import { attempts } from "~/features/assessments/server/tables";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { takeLanguageIfNone } from "~/features/candidates/server/language";
import { asOneChange, noteChange } from "~/features/candidates/server/life/changes";
import { lockCandidate } from "~/features/candidates/server/locks";
import { confirmAddress } from "~/features/candidates/server/record";
import { candidates } from "~/features/candidates/server/tables";
import { programmeById } from "~/features/school/server/programmes";
import { DAY_MS } from "~/platform/durations";
import { byToken, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { found } from "~/platform/server/errors";
import type { LinkKind } from "~/platform/server/links";
import { readLinkTarget } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { seatIfDue } from "./automatic-seats";
import { findCase, rowsOfCase } from "./case-key";
import { mergeIntoRecord } from "./merge-application";
import { issueStatusLink } from "./status-link";
import { readPlan } from "./steps/plans";
import type { Application } from "./tables";
import { applications } from "./tables";
export const CONFIRM_LINK: LinkKind = { path: "/confirm", validMs: 30 * DAY_MS };

async function linkedApplication(scope: Scope, token: string): Promise<Application> {
  const id = await readLinkTarget(scope, CONFIRM_LINK, token);
  return found(await scope.db.select().from(applications).where(eq(applications.id, id)));
}

export const getApplicationToConfirm = procedure({
  access: "anyone",
  route: "GET /application-confirmations/{token}",
  summary: "See which application a mailed link would confirm",
})
  .input(byToken)
  .output(applicationToConfirm)
  .handler(async ({ input, context }) => {
    const { answers, submittedAt, confirmedAt, ...key } = await linkedApplication(context, input.token);
    const passed = and(rowsOfCase(attempts, key), eq(attempts.passed, true), isNull(attempts.setAsideAt));
    const [programme, { steps }] = [
      await programmeById(context, key.programmeId),
      await readPlan(context, key.programmeId),
    ];
    const { email } = found(await context.db.select().from(candidates).where(eq(candidates.id, key.candidateId)));
    return {
      ...answers,
      email,
      course: programme.code,
      courseName: programme.name,
      submittedAt,
      confirmed: confirmedAt !== null,
      assessed: (await context.db.$count(attempts, passed)) > 0,
      hasAssessment: assessmentIsNext(steps),
      hasSteps: !steps.every(isBuiltInStep),
      track: answers.bootCamp ? "bootcamp" : "standard",
    };
  });

/** Read the application once its person is locked. */
export async function confirm(
  scope: TransactionScope,
  candidate: LockedCandidate,
  application: Application,
): Promise<void> {
  const [{ db, now }, { id, candidateId, programmeId }] = [scope, application];
  if (application.confirmedAt) return;
  const newerAndConfirmed = and(
    eq(applications.candidateId, candidateId),
    gt(applications.submittedAt, application.submittedAt),
    isNotNull(applications.confirmedAt),
  );
  await asOneChange(scope, async () => {
    if (!application.mergedAt && (await db.$count(applications, newerAndConfirmed)) === 0) {
      await mergeIntoRecord(scope, candidate, application);
      await updateRow(db, applications, id, { mergedAt: now, heldDemographics: null });
    }
    await updateRow(db, applications, id, { confirmedAt: now });
    await confirmAddress(scope, eq(candidates.id, candidateId));
    await takeLanguageIfNone(scope, eq(candidates.id, candidateId));
    await noteChange(scope, "admission", [candidateId]);
  });
  await seatIfDue(scope, { candidate, programmeId });
}

export const confirmApplication = procedure({
  access: "anyone",
  route: "POST /application-confirmations/{token}",
  summary: "Confirm the address, and let this application change the record",
  audit: "application.confirmed",
})
  .input(byToken)
  .output(
    done.extend({ statusUrl: z.string().optional().describe("Of their own page, where the program has more to say.") }),
  )
  .handler(async ({ input, context }) => {
    const { candidateId } = await linkedApplication(context, input.token);
    const candidate = await lockCandidate(context, eq(candidates.id, candidateId));
    // Read again under the lock: a repeat of this request may have got there first.
    const application = await linkedApplication(context, input.token);
    context.about({ candidateId, targetId: application.id });
    await confirm(context, candidate, application);
    const [standing, { steps }] = [
      await findCase(context, application),
      await readPlan(context, application.programmeId),
    ];
    const hasMore = standing?.state === "stopped" || !steps.every(isBuiltInStep);
    return { ...DONE, statusUrl: hasMore ? await issueStatusLink(context, application) : undefined };
  });

export async function confirmationErrand({ db }: Scope, id: string): Promise<string | undefined> {
  const waiting = await db.$count(applications, and(eq(applications.id, id), isNull(applications.mergedAt)));
  return waiting ? t`Confirm your application` : undefined;
}
