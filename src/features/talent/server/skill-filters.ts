import { desc, eq } from "drizzle-orm";
import { visibleCandidates } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { readSkillBook } from "~/features/school/server/skill-book";
import { measures } from "~/features/school/server/tables";
import type { WantedChoice } from "~/platform/choices";
import { offered } from "~/platform/choices";
import { groupedBy } from "~/platform/grouping";
import type { ActorScope } from "~/platform/server/context";
import { readSettings } from "~/platform/server/settings";

const MOST_BY_DEFAULT = 10;

/** Enough to tell which skills are common. */
const SAMPLED = 500;

/** The commonest among those whom the employer can see, whether taught or listed. */
async function skillsAtHand({ db, actor }: ActorScope): Promise<string[]> {
  const people = await db
    .select({ programmeId: candidates.programmeId, skills: candidates.skills })
    .from(candidates)
    .where(visibleCandidates(actor))
    .orderBy(desc(candidates.createdAt))
    .limit(SAMPLED);
  const taught = groupedBy(
    await db.select().from(measures).where(eq(measures.kind, "skill")),
    (row) => row.programmeId,
  );
  const book = await readSkillBook(db);
  const counts = new Map<string, number>();
  for (const { programmeId, skills } of people) {
    for (const name of [...taught(programmeId).map(({ label }) => label), ...skills])
      counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  // The list's filter takes skills with commas between them.
  const ranked = [...counts]
    .sort(([a, one], [b, other]) => other - one || a.localeCompare(b))
    .filter(([name]) => !name.includes(","));
  const commonest = book.distinct(ranked.slice(0, 3 * MOST_BY_DEFAULT).map(([name]) => name));
  return commonest
    .slice(0, MOST_BY_DEFAULT)
    .map(({ name }) => name)
    .sort((a, b) => a.localeCompare(b));
}

/** The boxes above an employer's list, by heading. */
export async function skillFilters(scope: ActorScope): Promise<{ heading: string; skills: string[] }[]> {
  const listed = offered((await readSettings(scope.db)).lists.skillFilters);
  const choices: WantedChoice[] = listed.length > 0 ? listed : (await skillsAtHand(scope)).map((label) => ({ label }));
  const headingOf = ({ group }: WantedChoice): string => group || "Skills";
  return [...new Set(choices.map(headingOf))].map((heading) => ({
    heading,
    skills: choices.filter((choice) => headingOf(choice) === heading).map(({ label }) => label),
  }));
}
