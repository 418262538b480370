import { and, desc, eq, inArray, sql } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { visibleCandidates } from "~/features/candidates/server/access";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { standIn } from "~/features/candidates/stand-in";
import type { ProcessState } from "~/features/interviews/labels";
import { readProcesses } from "~/features/interviews/server/processes";
import { interviews } from "~/features/interviews/server/tables";
import { PIPELINE_STEPS, type PipelineStep } from "~/features/placements/labels";
import { type Pipeline, pipelines } from "~/features/placements/schemas";
import { positionOf } from "~/features/school/server/programmes";
import { programmes } from "~/features/school/server/tables";
import { nameIsShownTo } from "~/features/talent/server/hidden-names";
import type { Opening } from "~/features/talent/server/requirements";
import { withFilled } from "~/features/talent/server/requirements";
import { requirements, savedCandidates } from "~/features/talent/server/tables";
import { candidateIdsOf, groupedBy } from "~/platform/grouping";
import { fullName } from "~/platform/names";
import type { Actor } from "~/platform/server/context";
import { type ActorScope, organizationOf, type Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { ask } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";

declare module "~/platform/server/events" {
  interface Questions {
    /** Those whose applications to the viewer's company have not ended, oldest first. */
    applicantsAt(asked: { viewer: Actor }): { id: string; name: string; requirementId: string | null }[];
  }
}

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

export async function positionsOf(scope: Scope, organizationId: string): Promise<Opening[]> {
  const own = scope.db.select().from(requirements).where(eq(requirements.organizationId, organizationId));
  return withFilled(scope, await own.orderBy(desc(requirements.createdAt), requirements.id));
}

const STEP_OF: Record<ProcessState, PipelineStep | null> = {
  invited: "invited",
  interviewing: "interviewing",
  pending: "interviewing",
  accepted: "accepted",
  offered: "offered",
  hired: "hired",
  closed: null,
};

/** Oldest news first. Somebody whose inquiry came to nothing before any decision is no prospect, and counts as saved again. */
async function prospectsOf(scope: Scope, organizationId: string): Promise<Map<string, Prospect>> {
  const processes = await readProcesses(scope, eq(interviews.organizationId, organizationId));
  const people = await scope.db
    .select({ id: candidates.id, name: candidateName })
    .from(candidates)
    .where(isAnyOf(candidates.id, candidateIdsOf(processes)));
  const names = new Map(people.map(({ id, name }) => [id, name]));
  const prospects = processes.flatMap(({ candidateId, state, offer, open, decided }) => {
    const round = open ?? decided;
    if (!round) return [];
    const prospect = {
      name: names.get(candidateId) ?? "",
      step: STEP_OF[state],
      requirementId: (offer ?? round).requirementId,
    };
    return [{ candidateId, prospect, since: offer?.madeAt ?? round.createdAt }];
  });
  return new Map(
    prospects.sort((a, b) => +a.since - +b.since).map(({ candidateId, prospect }) => [candidateId, prospect]),
  );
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
    .select({
      id,
      first,
      last,
      named,
      programmeId,
      programme: { shortName: programmes.shortName, name: programmes.name },
    })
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
    for (const { id, ...applicant } of (await ask(context, "applicantsAt", { viewer: context.actor })).flat())
      if (!prospects.get(id)?.step) prospects.set(id, { ...applicant, step: "applied" });
    const saved = (await savedByCompany(context)).filter(({ id }) => !prospects.has(id));
    const prospectsFor = groupedBy([...prospects.values()].reverse(), ({ requirementId }) => requirementId ?? "");

    function pipelineOf(requirement: Opening | null): Pipeline {
      const own = prospectsFor(requirement?.id ?? "");
      const namesAt = (step: PipelineStep): string[] =>
        step === "saved"
          ? saved.filter((person) => requirement && trainedFor(person, requirement)).map(({ name }) => name)
          : own.filter((person) => person.step === step).map(({ name }) => name);
      const steps = (Object.keys(PIPELINE_STEPS) as PipelineStep[]).map((step) => {
        const names = namesAt(step);
        return { step, count: names.length, names: names.slice(0, NAMES_SHOWN) };
      });
      // A company that publishes no jobs is not shown an empty step.
      return { requirement, steps: steps.filter(({ step, count }) => step !== "applied" || count > 0) };
    }

    const loose = pipelineOf(null);
    const items = (await positionsOf(context, organizationId)).map(pipelineOf);
    return { items: loose.steps.some(({ count }) => count > 0) ? [...items, loose] : items };
  });
