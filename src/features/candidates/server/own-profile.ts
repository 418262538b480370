import { eq } from "drizzle-orm";
import { MAX_PROJECTS } from "~/features/candidates/labels";
import {
  aboutInput,
  educationInput,
  experienceInput,
  projectsInput,
  skillsInput,
} from "~/features/candidates/profile-schemas";
import { distinctSkills } from "~/features/candidates/skills";
import { DONE, done } from "~/platform/fields";
import type { Actor, TransactionScope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { type Candidate, visibleCandidates } from "./access";
import { checkGrowth, replaceBackground } from "./background";
import { lockCandidate } from "./locks";
import { candidates } from "./tables";

type StudentScope = TransactionScope & { actor: Actor; about(details: { candidateId: string }): void };

const EDIT = { access: ["student"], audit: "profile.edited" } as const;

/** A student sees one record, their own. */
async function lockOwnRecord(context: StudentScope): Promise<Candidate> {
  const candidate = await lockCandidate(context, visibleCandidates(context.actor));
  context.about({ candidateId: candidate.id });
  return candidate;
}

async function updateOwnRecord(context: StudentScope, changes: Partial<Candidate>): Promise<typeof DONE> {
  const { id, projects } = await lockOwnRecord(context);
  if (changes.projects)
    checkGrowth("projects", { sent: changes.projects.length, stored: projects.length, most: MAX_PROJECTS });
  await context.db.update(candidates).set(changes).where(eq(candidates.id, id));
  return DONE;
}

export const finishWelcome = procedure({
  access: ["student"],
  route: "POST /me/welcome",
  summary: "Stop the welcome page from opening in place of the dashboard",
})
  .output(done)
  .handler(async ({ context: { db, actor, now } }) => {
    await db.update(candidates).set({ welcomedAt: now }).where(visibleCandidates(actor));
    return DONE;
  });

export const saveAbout = procedure({
  ...EDIT,
  route: "PUT /me/profile/about",
  summary: "Replace one's headline, desired role, location and willingness to relocate",
})
  .input(aboutInput)
  .output(done)
  .handler(({ input, context }) =>
    updateOwnRecord(context, {
      headline: input.headline || null,
      desiredRole: input.desiredRole || null,
      location: input.location || null,
      relocate: input.relocate ?? null,
    }),
  );

export const saveSkills = procedure({ ...EDIT, route: "PUT /me/profile/skills", summary: "Replace one's skills" })
  .input(skillsInput)
  .output(done)
  .handler(({ input: { skills }, context }) => updateOwnRecord(context, { skills: distinctSkills(skills) }));

export const saveProjects = procedure({ ...EDIT, route: "PUT /me/profile/projects", summary: "Replace one's projects" })
  .input(projectsInput)
  .output(done)
  .handler(({ input, context }) => updateOwnRecord(context, input));

export const saveEducation = procedure({
  ...EDIT,
  route: "PUT /me/profile/education",
  summary: "Replace one's education",
})
  .input(educationInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await replaceBackground(context, (await lockOwnRecord(context)).id, input);
    return DONE;
  });

export const saveExperience = procedure({
  ...EDIT,
  route: "PUT /me/profile/experience",
  summary: "Replace one's experience",
})
  .input(experienceInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await replaceBackground(context, (await lockOwnRecord(context)).id, input);
    return DONE;
  });
