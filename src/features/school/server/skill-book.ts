import { eq, sql } from "drizzle-orm";
import type { Database } from "~/platform/server/database/connection";
import { prepared } from "~/platform/server/database/prepared";
import { skillKey } from "~/platform/skill-key";
import { measures, skillNames } from "./tables";

export interface Skill {
  /** As it was asked for. */
  name: string;
  /** The keys of all that counts as it. */
  spellings: string[];
  /** Whether some program has coursework named after it. */
  taught: boolean;
}

export interface SkillBook {
  skill(name: string): Skill;
  /** Of several spellings of one skill, the first stays. */
  distinct(names: string[]): Skill[];
}

const readNames = prepared((db) =>
  db
    .select({ names: sql<string[]>`${skillNames.name} || ${skillNames.aliases}`, taught: sql<boolean>`false` })
    .from(skillNames)
    .unionAll(
      db
        .select({ names: sql<string[]>`array[${measures.label}]`, taught: sql<boolean>`true` })
        .from(measures)
        .where(eq(measures.kind, "skill")),
    ),
);

export async function readSkillBook(db: Database): Promise<SkillBook> {
  const rows = (await readNames(db, {})).map(({ names, taught }) => ({ keys: names.map(skillKey), taught }));
  const coursework = rows.flatMap(({ keys, taught }) => (taught ? keys.map((key) => key.split(" ")) : []));
  const isTaught = (key: string): boolean =>
    coursework.some((words) => key.split(" ").every((word) => words.includes(word)));
  function skill(name: string): Skill {
    const key = skillKey(name);
    const spellings = [...new Set(rows.find(({ keys, taught }) => !taught && keys.includes(key))?.keys ?? [key])];
    return { name, spellings, taught: spellings.some(isTaught) };
  }
  return {
    skill,
    distinct: (names) =>
      names
        .map(skill)
        .filter(({ spellings }, at, all) => all.findIndex((other) => other.spellings[0] === spellings[0]) === at),
  };
}
