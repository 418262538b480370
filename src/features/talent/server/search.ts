import { and, between, or, type SQL, sql } from "drizzle-orm";
import { visibleCandidates } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { standInCode } from "~/features/candidates/stand-in";
import { searchWords } from "~/platform/search-words";
import type { Actor } from "~/platform/server/context";
import { nameIsShown } from "./hidden-names";

/** C++ and F#: without its signs the word would be a letter of half of all names. */
const ONLY_A_SKILL = /[+#]$/;

/** C, Go and .NET: a skill where somebody has it, and otherwise part of a name or an address. */
const RATHER_A_SKILL = /^(\..+|[a-z]{1,2})$/i;

const hasSkill = (word: string): SQL => sql`${candidates.skillWords} @> skill_words(array[${word}::text])`;

/**
 * Searching by address would reveal it, letter by letter, to those who may not read it. The address is the last word
 * of the text, so what has a space somewhere after it is part of a name.
 */
function isPartOfText({ role }: Actor, word: string): SQL {
  const rest = role === "admin" ? "%" : "% %";
  return sql`${candidates.searchText} like '%' || nullif(search_text(${word}), '') || ${rest}`;
}

/** What a short skill can still mean in a name: an initial beside other words, or by itself a name such as Go. */
function isShortName(word: string, alone: boolean): SQL | undefined {
  if (word.startsWith(".") || (alone && word.length === 1)) return undefined;
  return sql`' ' || ${candidates.sortName} || ' ' like '% ' || search_text(${word}) || ${alone ? " %" : "%"}`;
}

function matchesWord(actor: Actor, word: string, alone: boolean): SQL | undefined {
  const inText = and(isPartOfText(actor, word), nameIsShown(actor));
  // Universities are not shown skills.
  if (actor.role === "university") return inText;
  if (ONLY_A_SKILL.test(word)) return hasSkill(word);
  if (!RATHER_A_SKILL.test(word)) return or(hasSkill(word), inText);
  const nobodyHasIt = sql`not exists (select from ${candidates} where ${and(hasSkill(word), visibleCandidates(actor))})`;
  const shortName = isShortName(word, alone);
  return or(hasSkill(word), shortName && and(shortName, nameIsShown(actor)), and(nobodyHasIt, inText));
}

/** Every word must be part of the name or address, or a whole word of a skill, as far as the actor may read those. */
export function matchesSearch(actor: Actor, q: string | undefined): SQL | undefined {
  if (!q) return undefined;
  const words = searchWords(q);
  const byWords = and(...words.map((word) => matchesWord(actor, word, words.length === 1))) ?? sql`false`;
  const code = actor.role === "employer" && standInCode(q);
  return code
    ? or(
        byWords,
        and(between(candidates.id, code.padEnd(32, "0"), code.padEnd(32, "f")), sql`not ${nameIsShown(actor)}`),
      )
    : byWords;
}
