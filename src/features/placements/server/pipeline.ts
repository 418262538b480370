import { and, desc, eq, getTableColumns, inArray, not, or, sql } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { visibleCandidates } from "~/features/candidates/server/access";
import { nameIsShownTo } from "~/features/candidates/server/hidden-names";
import { candidates } from "~/features/candidates/server/tables";
import { standIn } from "~/features/candidates/stand-in";
import { decidingFeedback, openInterviews } from "~/features/interviews/server/access";
import { feedback, interviews } from "~/features/interviews/server/tables";
import { PIPELINE_STEPS, type PipelineStep } from "~/features/placements/labels";
import { type Pipeline, pipelines } from "~/features/placements/schemas";
import { positionOf } from "~/features/talent/labels";
import { requirements, savedCandidates } from "~/features/talent/server/tables";
import { programmes } from "~/features/training/server/tables";
import { LIMITS } from "~/platform/limits";
import { fullName } from "~/platform/names";
import { type ActorScope, organizationOf, type Scope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { standingHire } from "./access";
import { offerFollowed } from "./handovers";
import { offerState, selectOffers } from "./offer-details";
import { filledOpenings, offers } from "./tables";

const NAMES_SHOWN = 3;

interface Prospect {
  name: string;
  /** Null once the company or the candidate has said no. */
  step: PipelineStep | null;
  requirementId: string | null;
}

interface Saved {
  id: string;
  name: string;
  programmeId: string;
  position: string;
}

type Opening = typeof requirements.$inferSelect & { filled: number };

export function positionsOf({ db }: Scope, organizationId: string): Promise<Opening[]> {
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
    .leftJoin(feedback, decidingFeedback)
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
  const today = await schoolToday(scope);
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

async function savedByCompany({ db, actor }: ActorScope): Promise<Saved[]> {
  const saved = db
    .select({ id: savedCandidates.candidateId })
    .from(savedCandidates)
    .innerJoin(users, eq(users.id, savedCandidates.userId))
    .where(eq(users.organizationId, organizationOf(actor)));
  const named = sql<boolean>`${nameIsShownTo(actor)}`;
  const { id, first, last, programmeId } = candidates;
  const rows = await db
    .select({ id, first, last, named, programmeId, programme: { code: programmes.code, name: programmes.name } })
    .from(candidates)
    .innerJoin(programmes, eq(programmes.id, programmeId))
    .where(and(inArray(id, saved), visibleCandidates(actor)))
    // A place in the alphabet would give a hidden name away.
    .orderBy(sql`case when ${named} then ${candidates.sortName} end`, id);
  return rows.map((row) => ({
    id: row.id,
    name: fullName(row.named ? row : standIn(row.id)),
    programmeId: row.programmeId,
    position: positionOf(row.programme),
  }));
}

/** Saving names no requirement, so the saved count toward those for the position that they trained for. */
function trainedFor(person: Saved, { programmeId, position }: Opening): boolean {
  return programmeId ? programmeId === person.programmeId : position === person.position;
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
    const saved = (await savedByCompany(context)).filter(({ id }) => !prospects.has(id));
    const latestFirst = [...prospects.values()].reverse();

    function pipelineOf(requirement: Opening | null): Pipeline {
      const own = latestFirst.filter(({ requirementId }) => requirementId === (requirement?.id ?? null));
      const namesAt = (step: PipelineStep): string[] =>
        step === "saved"
          ? saved.filter((person) => requirement && trainedFor(person, requirement)).map(({ name }) => name)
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
