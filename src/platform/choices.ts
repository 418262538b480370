// A list of choices that the school writes. Answers hold the code, so a choice can be reworded or retired and lose none.

export interface Choice {
  code: string;
  label: string;
  /** For charts, where the label is a sentence. */
  short?: string | undefined;
  group?: string | undefined;
  /** No longer offered. */
  retired?: true | undefined;
}

export interface ChoiceList {
  choices: Choice[];
  /** For a list that is a question by itself. */
  question?: string | undefined;
  multiple?: boolean | undefined;
}

export const DEMOGRAPHIC_LISTS = ["ethnicity", "gender", "veteran", "disabilities"] as const;

export type DemographicList = (typeof DEMOGRAPHIC_LISTS)[number];

/** Every page has these at hand. */
export const COMMON_LISTS = ["sources", "bootcamps", "degreeLevels", ...DEMOGRAPHIC_LISTS] as const;

export const LIST_NAMES = [...COMMON_LISTS, "hiringRoles", "skillFilters", "internships"] as const;

export type ListName = (typeof LIST_NAMES)[number];

export type Lists = { [Name in ListName]?: ChoiceList | undefined };

/** Between the codes of an answer that has several. */
export const CODE_SEPARATOR = "|";

type HasChoices = Pick<ChoiceList, "choices"> | undefined;

/** With `current`, which somebody chose before it was retired. */
export function offered(list: HasChoices, ...current: (string | null | undefined)[]): Choice[] {
  return (list?.choices ?? []).filter(({ code, retired }) => !retired || current.includes(code));
}

export function labelsOf(choices: Choice[] = []): Record<string, string> {
  return Object.fromEntries(choices.map(({ code, label }) => [code, label]));
}

export function labelIn(list: HasChoices, code: string): string {
  return list?.choices.find((choice) => choice.code === code)?.label ?? code;
}

/** How the codes begin that Foothold makes up. They are unlike any words, so no words are ever read as another's code. */
export const OWN_CODE = "c_";

/** An answer as it is stored, but with the words for each code that was made up. */
export function inOwnWords(list: HasChoices, stored: string): string {
  if (!stored.includes(OWN_CODE)) return stored;
  const codes = stored.split(CODE_SEPARATOR);
  return codes.map((code) => (code.startsWith(OWN_CODE) ? labelIn(list, code) : code)).join(CODE_SEPARATOR);
}

export interface WantedChoice {
  /** Of the choice to reword. */
  code?: string | undefined;
  label: string;
  group?: string | undefined;
}

/** Those that are left out are retired, and one that comes back under its label has its answers again. */
export function reviseChoices(stored: Choice[], wanted: WantedChoice[]): Choice[] {
  const claimed = new Set(wanted.map(({ code }) => code));
  let numbered = stored.length;
  const kept = wanted.map(({ code, label, group }): Choice => {
    const known =
      stored.find((choice) => choice.code === code) ??
      stored.find((choice) => choice.label.toLowerCase() === label.toLowerCase() && !claimed.has(choice.code));
    if (known) return { code: known.code, label, short: known.label === label ? known.short : undefined, group };
    return { code: `${OWN_CODE}${++numbered}`, label, group };
  });
  const dropped = stored.filter(({ code }) => !kept.some((choice) => choice.code === code));
  return [...kept, ...dropped.map((choice): Choice => ({ ...choice, retired: true }))];
}

/** As an editor has them. */
export function wantedChoices(list: HasChoices): WantedChoice[] {
  return offered(list).map(({ code, label, group }) => ({ code, label, group }));
}
