import { and, between, or, type SQL, sql } from "drizzle-orm";
import { visibleCandidates } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { standInCode } from "~/features/candidates/stand-in";
import type { Skill, SkillBook } from "~/features/school/server/skill-book";
import { searchWords } from "~/platform/search-words";
import type { Actor } from "~/platform/server/context";
import { nameIsShown } from "./hidden-names";
import { hasEvidenceOf, nobodyHas } from "./skill-evidence";

/** C++ and F#: without its signs the word would be a letter of half of all names. */
const ONLY_A_SKILL = /[+#]$/;

/** C, Go and .NET: a skill where somebody has it, and otherwise part of a name or an address. */
const RATHER_A_SKILL = /^(\..+|[a-z]{1,2})$/i;

/**
 * Searching by address would reveal it, letter by letter, to those who may not read it. The address is the last word
 * of the text, so what has a space somewhere after it is part of a name.
 */
function isPartOfText({ role }: Actor, word: string): SQL {
  const rest = role === "staff" ? "%" : "% %";
  return sql`${candidates.searchText} like '%' || nullif(search_text(${word}), '') || ${rest}`;
}

/** What a short skill can still mean in a name: an initial beside other words, or by itself a name such as Go. */
function isShortName(word: string, alone: boolean): SQL | undefined {
  if (word.startsWith(".") || (alone && word.length === 1)) return undefined;
  return sql`' ' || ${candidates.sortName} || ' ' like '% ' || search_text(${word}) || ${alone ? " %" : "%"}`;
}

function matchesWord(actor: Actor, skill: Skill, alone: boolean): SQL | undefined {
  const [word, hasSkill] = [skill.name, hasEvidenceOf(skill)];
  const inText = and(isPartOfText(actor, word), nameIsShown(actor));
  // Universities are not shown skills.
  if (actor.role === "university") return inText;
  if (ONLY_A_SKILL.test(word)) return hasSkill;
  if (!RATHER_A_SKILL.test(word)) return or(hasSkill, inText);
  const shortName = isShortName(word, alone);
  return or(
    hasSkill,
    shortName && and(shortName, nameIsShown(actor)),
    and(nobodyHas(skill, visibleCandidates(actor)), inText),
  );
}

/** Every word must be part of the name or address, or a whole word of a skill that they list or have earned, as far as the actor may read those. */
export function matchesSearch(actor: Actor, q: string, book: SkillBook): SQL | undefined {
  const words = searchWords(q);
  const byEachWord =
    and(...words.map((word) => matchesWord(actor, book.skill(word), words.length === 1))) ?? sql`false`;
  // Such as Amazon Web Services, whose other spellings have none of its words.
  const isAliased = words.length > 1 && actor.role !== "university" && book.skill(q).spellings.length > 1;
  const byWords = isAliased ? or(byEachWord, hasEvidenceOf(book.skill(q))) : byEachWord;
  const code = actor.role === "employer" && standInCode(q);
  return code
    ? or(
        byWords,
        and(between(candidates.id, code.padEnd(32, "0"), code.padEnd(32, "f")), sql`not ${nameIsShown(actor)}`),
      )
    : byWords;
}
