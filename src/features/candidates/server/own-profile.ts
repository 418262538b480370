import { eq } from "drizzle-orm";
import { backgroundParts } from "~/features/candidates/background-parts";
import { MAX_PROJECTS } from "~/features/candidates/labels";
import {
  aboutInput,
  educationInput,
  experienceInput,
  projectsInput,
  skillsInput,
} from "~/features/candidates/profile-schemas";
import { distinctSkills } from "~/features/candidates/skills";
import type { Edit } from "~/platform/edits";
import { partOf } from "~/platform/edits";
import { DONE, done } from "~/platform/fields";
import type { Actor, TransactionScope } from "~/platform/server/context";
import { mergeEdit, partsToWrite } from "~/platform/server/edits";
import { losesSomething, refuseIfHeld } from "~/platform/server/holds";
import { withPlace } from "~/platform/server/places/stored-places";
import { procedure } from "~/platform/server/procedure";
import { type Candidate, visibleCandidates } from "./access";
import type { Background } from "./background";
import { checkGrowth, readBackground, replaceBackground } from "./background";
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

async function updateOwnRecord(
  context: StudentScope,
  edit: (stored: Candidate) => Partial<Candidate>,
): Promise<typeof DONE> {
  const stored = await lockOwnRecord(context);
  const changes = edit(stored);
  if (Object.entries(changes).some(([part, sent]) => losesSomething(partOf(stored, part), sent)))
    await refuseIfHeld(context, { candidateId: stored.id });
  if (changes.projects)
    checkGrowth("projects", { sent: changes.projects.length, stored: stored.projects.length, most: MAX_PROJECTS });
  await context.db
    .update(candidates)
    .set(await withPlace(context, changes))
    .where(eq(candidates.id, stored.id));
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

async function saveBackground(context: StudentScope, input: Background & Edit): Promise<typeof DONE> {
  const { id } = await lockOwnRecord(context);
  const list = input.education ? "education" : "experience";
  const stored = backgroundParts(await readBackground(context, id));
  if (partsToWrite(input, { [list]: stored[list] }).length === 0) return DONE;
  if (losesSomething(stored[list], input[list])) await refuseIfHeld(context, { candidateId: id });
  await replaceBackground(context, id, input);
  return DONE;
}

export const saveAbout = procedure({
  ...EDIT,
  route: "PUT /me/profile/about",
  summary: "Replace one's headline, desired role, location and willingness to relocate",
})
  .input(aboutInput)
  .output(done)
  .handler(({ input, context }) =>
    updateOwnRecord(context, (stored) => {
      const { headline, desiredRole, location, relocate = null } = mergeEdit(input, stored, { relocate: "relocation" });
      return { headline: headline || null, desiredRole: desiredRole || null, location: location || null, relocate };
    }),
  );

export const saveSkills = procedure({ ...EDIT, route: "PUT /me/profile/skills", summary: "Replace one's skills" })
  .input(skillsInput)
  .output(done)
  .handler(({ input, context }) =>
    updateOwnRecord(context, (stored) => ({ skills: distinctSkills(mergeEdit(input, stored).skills) })),
  );

export const saveProjects = procedure({ ...EDIT, route: "PUT /me/profile/projects", summary: "Replace one's projects" })
  .input(projectsInput)
  .output(done)
  .handler(({ input, context }) => updateOwnRecord(context, (stored) => mergeEdit(input, stored)));

export const saveEducation = procedure({
  ...EDIT,
  route: "PUT /me/profile/education",
  summary: "Replace one's education",
})
  .input(educationInput)
  .output(done)
  .handler(({ input, context }) => saveBackground(context, input));

export const saveExperience = procedure({
  ...EDIT,
  route: "PUT /me/profile/experience",
  summary: "Replace one's experience",
})
  .input(experienceInput)
  .output(done)
  .handler(({ input, context }) => saveBackground(context, input));
