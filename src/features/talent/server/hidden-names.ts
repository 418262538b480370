import { and, type Placeholder, type SQL, sql } from "drizzle-orm";
import { type Candidate, visibleCandidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import type { CandidateProfile } from "~/features/candidates/views";
import { interviews } from "~/features/interviews/server/tables";
import { codeWithoutName, withoutName } from "~/features/talent/name-hiding";
import type { Actor, ActorScope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { nameHiders } from "./tables";

/** For a hiring manager. */
export function nameIsShownTo({
  id,
  organizationId,
}: Record<"id" | "organizationId", Placeholder | string | null>): SQL {
  return sql`(not exists (select from ${nameHiders} where user_id = ${id})
    or ${candidates.id} in (select candidate_id from ${interviews} where organization_id = ${organizationId}))`;
}

/** Whose name, photo and files the actor may read. Undefined for the roles that never hide any. */
export function nameIsShown(actor: Actor): SQL | undefined {
  return actor.role === "employer" ? nameIsShownTo(actor) : undefined;
}

/** For reading a file, any of which may show a name or a face. */
export async function findNamedCandidate({ db, actor }: ActorScope, id: string): Promise<Candidate> {
  return found(
    await db
      .select()
      .from(candidates)
      .where(and(visibleCandidate(actor, id), nameIsShown(actor))),
  );
}

export function anonymousProfile(profile: CandidateProfile, candidate: Candidate): CandidateProfile {
  const clean = (text: string): string => withoutName(text, candidate);
  return {
    ...profile,
    ...{ resume: null, video: null, presentation: null },
    headline: profile.headline && clean(profile.headline),
    desiredRole: profile.desiredRole && clean(profile.desiredRole),
    // A recommendation is written about "her" or "him", and often by a nickname.
    mentor: profile.mentor && { ...profile.mentor, recommendation: null },
    projects: profile.projects.map(({ name, description }) => ({
      name: clean(name),
      description: description && clean(description),
    })),
    skills: profile.skills.map(clean),
    credentials: profile.credentials.map((held) => ({
      ...held,
      name: clean(held.name),
      issuer: held.issuer && clean(held.issuer),
    })),
    education: profile.education.map((entry) => ({
      ...entry,
      institution: clean(entry.institution),
      degree: entry.degree && clean(entry.degree),
    })),
    experience: profile.experience.map((job) => ({
      ...job,
      title: clean(job.title),
      company: clean(job.company),
      accomplishments: job.accomplishments.map(clean),
    })),
    assessedCode: profile.assessedCode.map((task) => ({ ...task, code: codeWithoutName(task.code, candidate) })),
  };
}
