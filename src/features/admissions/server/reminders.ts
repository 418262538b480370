import { and, eq, isNull, not } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import { ASSESSMENT_PATHS } from "~/features/candidates/track-paths";
import { programmes } from "~/features/school/server/tables";
import { DAY_MS } from "~/platform/durations";
import { inTransaction, type Scope } from "~/platform/server/context";
import type { Job } from "~/platform/server/jobs/job";
import { queueMail } from "~/platform/server/mail/outbox";
import { reminderLetter } from "./mail";
import { admissionCases, applications } from "./tables";

export const REMIND_AFTER_MS: number = 3 * DAY_MS;

export function assessmentUrl({ services }: Scope, answers: { bootCamp?: string | undefined }, course: string): string {
  return `${services.config.publicUrl}${ASSESSMENT_PATHS[answers.bootCamp ? "bootcamp" : "standard"]}?course=${encodeURIComponent(course)}`;
}

/** Only the application that the queue shows is reminded of, so sending several brings one reminder. */
export const remindApplicantJob: Job = {
  name: "remind-applicant",
  label: "Reminding applicants",
  run: (outer, id) =>
    inTransaction(outer, async (scope) => {
      const [due] = await scope.db
        .update(applications)
        .set({ remindedAt: scope.now })
        .from(admissionCases)
        .innerJoin(candidates, eq(candidates.id, admissionCases.candidateId))
        .innerJoin(programmes, eq(programmes.id, admissionCases.programmeId))
        .where(
          and(
            eq(applications.id, id),
            isNull(applications.remindedAt),
            not(programmes.archived),
            eq(admissionCases.applicationId, id),
            eq(admissionCases.state, "unassessed"),
          ),
        )
        .returning({
          answers: applications.answers,
          candidateId: candidates.id,
          to: candidates.email,
          course: programmes.code,
          programme: programmes.name,
        });
      if (!due?.to) return;
      const details = {
        first: due.answers.first,
        programme: due.programme,
        url: assessmentUrl(scope, due.answers, due.course),
      };
      await queueMail(scope, { topic: "admissions.read", to: due.to, candidateId: due.candidateId }, (school) =>
        reminderLetter(school, details),
      );
    }),
};
