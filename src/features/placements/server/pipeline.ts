import { and, desc, eq, getTableColumns, inArray, not, or, sql } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { visibleCandidates } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { openInterviews } from "~/features/interviews/server/access";
import { feedback, interviews } from "~/features/interviews/server/tables";
import { PIPELINE_STEPS, type PipelineStep } from "~/features/placements/labels";
import { type OfferOptions, type Pipeline, pipelines } from "~/features/placements/schemas";
import { requirements, savedCandidates } from "~/features/talent/server/tables";
import { programmes } from "~/features/training/server/tables";
import { LIMITS } from "~/platform/limits";
import { fullName } from "~/platform/names";
import { type ActorScope, organizationOf, type Scope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { standingHire } from "./access";
import { offerFollowed } from "./handovers";
import { offerState, schoolDay, selectOffers } from "./offer-details";
import { filledOpenings, offers } from "./tables";

const NAMES_SHOWN = 3;

/** Saving names no requirement, so the saved count toward those for the position that they trained for. */
const POSITION_OF_COURSE: Record<string, string> = { FullStack: "Full-Stack", Cyber: "Cybersecurity" };

interface Prospect {
  name: string;
  /** Null once the company or the candidate has said no. */
  step: PipelineStep | null;
  requirementId: string | null;
}

export function positionsOf({ db }: Scope, organizationId: string): Promise<OfferOptions["requirements"]> {
  return db
    .select({ ...getTableColumns(requirements), filled: filledOpenings })
    .from(requirements)
    .where(eq(requirements.organizationId, organizationId))
    .orderBy(desc(requirements.createdAt), requirements.id)
    .limit(LIMITS.pageSize);
}

/** Each person once: by their standing offer, or else by their latest interview. */
async function prospectsOf(scope: Scope, organizationId: string): Promise<Map<string, Prospect>> {
  const { db, now } = scope;
  const met = await db
    .select({
      id: candidates.id,
      first: candidates.first,
      last: candidates.last,
      requirementId: interviews.requirementId,
      step: sql<PipelineStep | null>`case when ${interviews.status} = 'invited' then 'invited'
        when ${interviews.status} = 'booked' or ${feedback.decision} = 'Pending' then 'interviewing'
        when ${feedback.decision} = 'Accepted' and not ${offerFollowed} then 'accepted' end`,
    })
    .from(interviews)
    .innerJoin(candidates, eq(candidates.id, interviews.candidateId))
    .leftJoin(feedback, and(eq(feedback.interviewId, interviews.id), eq(feedback.deciding, true)))
    .where(
      and(
        eq(interviews.organizationId, organizationId),
        or(openInterviews(now), eq(interviews.status, "completed")),
        not(standingHire(candidates.id)),
      ),
    )
    .orderBy(interviews.createdAt);
  const prospects = new Map<string, Prospect>();
  for (const row of met) {
    const nextRound = row.step === "invited" && prospects.get(row.id)?.step === "interviewing";
    prospects.set(row.id, { ...row, name: fullName(row), step: nextRound ? "interviewing" : row.step });
  }
  const today = await schoolDay(scope);
  const standing = and(eq(offers.organizationId, organizationId), inArray(offerState(today), ["open", "accepted"]));
  for (const { candidateId, candidate, requirementId, state } of await selectOffers(db, today, standing).orderBy(
    offers.madeAt,
  )) {
    prospects.set(candidateId, {
      name: fullName(candidate),
      requirementId,
      step: state === "open" ? "offered" : "hired",
    });
  }
  return prospects;
}

function savedAt({ db, actor }: ActorScope): Promise<{ id: string; first: string; last: string; course: string }[]> {
  const saved = db
    .select({ id: savedCandidates.candidateId })
    .from(savedCandidates)
    .innerJoin(users, eq(users.id, savedCandidates.userId))
    .where(eq(users.organizationId, organizationOf(actor)));
  return db
    .select({ id: candidates.id, first: candidates.first, last: candidates.last, course: programmes.code })
    .from(candidates)
    .innerJoin(programmes, eq(programmes.id, candidates.programmeId))
    .where(and(inArray(candidates.id, saved), visibleCandidates(actor)))
    .orderBy(candidates.sortName);
}

export const getPipelines = procedure({
  access: ["employer"],
  route: "GET /pipelines",
  summary: "For each of the company's requirements, who stands where from saved to hired",
})
  .output(pipelines)
  .handler(async ({ context }) => {
    const organizationId = organizationOf(context.actor);
    const prospects = await prospectsOf(context, organizationId);
    const saved = (await savedAt(context)).filter(({ id }) => !prospects.has(id));
    const latestFirst = [...prospects.values()].reverse();

    function pipelineOf(requirement: Pipeline["requirement"]): Pipeline {
      const own = latestFirst.filter(({ requirementId }) => requirementId === (requirement?.id ?? null));
      const namesAt = (step: PipelineStep): string[] =>
        step === "saved"
          ? saved
              .filter(({ course }) => requirement && POSITION_OF_COURSE[course] === requirement.position)
              .map(fullName)
          : own.filter((person) => person.step === step).map(({ name }) => name);
      const steps = (Object.keys(PIPELINE_STEPS) as PipelineStep[]).map((step) => {
        const names = namesAt(step);
        return { step, count: names.length, names: names.slice(0, NAMES_SHOWN) };
      });
      return { requirement, steps };
    }

    const loose = pipelineOf(null);
    const items = (await positionsOf(context, organizationId)).map(pipelineOf);
    return { items: loose.steps.some(({ count }) => count > 0) ? [...items, loose] : items };
  });
