import { randomUUID } from "node:crypto";
import { and, desc, eq, getTableColumns, sql } from "drizzle-orm";
import type { z } from "zod";
import { organizations } from "~/features/accounts/server/tables";
import { findCandidate, visibleCandidates } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { processesOf } from "~/features/interviews/server/processes";
import { applicationState } from "~/features/openings/application-rules";
import { byLead, jobSearch, leadInput, leadStepInput } from "~/features/openings/search-schemas";
import { byId, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { ActorTransaction, Scope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { conflict, found, invalid } from "~/platform/server/errors";
import { refuseIfHeld } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { addDays } from "~/platform/time";
import { selectClaims } from "./claims";
import { findPosting } from "./posting-details";
import { jobApplications, jobClaims, leads, postings } from "./tables";

const MOST_LEADS = 1000;

export const getJobSearch = procedure({
  access: ["hiring.read", "student"],
  route: "GET /candidates/{id}/job-search",
  summary: "A person's applications here, what they logged of others, and the jobs that they say they got",
})
  .input(byId)
  .output(jobSearch)
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    const { id } = await findCandidate(context, input.id);
    const applied = await db
      .select({ ...getTableColumns(jobApplications), company: organizations.name })
      .from(jobApplications)

      .innerJoin(organizations, eq(organizations.id, jobApplications.organizationId))
      .where(eq(jobApplications.candidateId, id))
      .orderBy(desc(jobApplications.appliedAt));
    const processOf = await processesOf(context, applied);
    return {
      applications: applied.map((row) => ({
        ...{ ...row, jobId: row.postingId, ended: row.endedAt !== null },
        state: applicationState(row, processOf(row), context.now, actor.role === "student" ? "student" : "others"),
      })),
      leads: await db
        .select()
        .from(leads)
        .where(eq(leads.candidateId, id))
        .orderBy(sql`${leads.step} = 'over'`, desc(leads.notedAt), leads.id),
      claims: await selectClaims(db, eq(jobClaims.candidateId, id)).orderBy(desc(jobClaims.claimedAt)),
    };
  });

type Dates = Pick<typeof leads.$inferSelect, "appliedOn" | "interviewsOn">;

/** An interview may lie ahead. An application cannot. */
async function datesAfter(
  scope: Scope,
  { appliedOn, interviewsOn }: Dates,
  { step, on }: Omit<z.output<typeof leadStepInput>, "leadId">,
): Promise<Dates> {
  const today = await schoolToday(scope);
  const day = on ?? today;
  if (day > addDays(today, step === "interview" ? 90 : 1) || day < addDays(today, -365))
    throw invalid("on", t`Please check this date.`);
  return {
    appliedOn: step === "applied" ? (on ?? appliedOn ?? today) : appliedOn,
    interviewsOn: step === "interview" ? [...new Set([...interviewsOn, day])].sort() : interviewsOn,
  };
}

export const addLead = procedure({
  access: ["student"],
  route: "POST /me/leads",
  summary: "Log an application or an interview elsewhere",
})
  .input(leadInput)
  .output(byId)
  .handler(({ input: { id = randomUUID(), company, role, jobId = null, ...news }, context }) =>
    inTransaction(context, async (scope) => {
      const { db, actor, now } = scope;
      const { id: candidateId } = await lockCandidate(scope, visibleCandidates(actor));
      const theirs = await db.select().from(leads).where(eq(leads.candidateId, candidateId));
      const earlier = theirs.find((one) => one.id === id || (jobId && one.postingId === jobId));
      if (earlier) return earlier;
      if (theirs.length >= MOST_LEADS) throw conflict(t`Your log is full. Please delete some old entries.`);
      if (jobId) await findPosting(scope, eq(postings.id, jobId));
      const dates = await datesAfter(scope, { appliedOn: null, interviewsOn: [] }, news);
      const row = {
        id,
        candidateId,
        company,
        role: role || null,
        postingId: jobId,
        step: news.step,
        notedAt: now,
        ...dates,
      };
      return found(await db.insert(leads).values(row).onConflictDoNothing().returning());
    }),
  );

async function lockLead(scope: ActorTransaction, id: string): Promise<typeof leads.$inferSelect> {
  const person = await lockCandidate(scope, visibleCandidates(scope.actor));
  return found(
    await scope.db
      .select()
      .from(leads)
      .where(and(eq(leads.id, id), eq(leads.candidateId, person.id))),
  );
}

export const setLeadStep = procedure({
  access: ["student"],
  route: "PUT /me/leads/{leadId}/step",
  summary: "Log an interview for it, or that it came to nothing",
})
  .input(leadStepInput)
  .output(done)
  .handler(({ input: { leadId, ...news }, context }) =>
    inTransaction(context, async (scope) => {
      const dates = await datesAfter(scope, await lockLead(scope, leadId), news);
      await updateRow(scope.db, leads, leadId, { ...dates, step: news.step, notedAt: scope.now });
      return DONE;
    }),
  );

export const deleteLead = procedure({
  access: ["student"],
  route: "DELETE /me/leads/{leadId}",
  summary: "Delete an entry of one's log",
})
  .input(byLead)
  .output(done)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const { id, candidateId } = await lockLead(scope, input.leadId);
      await refuseIfHeld(scope, { candidateId });
      await scope.db.delete(leads).where(eq(leads.id, id));
      return DONE;
    }),
  );
