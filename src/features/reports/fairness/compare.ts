import { SMALLEST_GROUP } from "~/features/talent/masking";
import { ratioOf } from "~/platform/ratio";
import { type Counts, fisherExact } from "./fisher";
import { NOT_ANSWERED, type Trait } from "./labels";
import type { BatchVerdict, Comparison, GroupFigures } from "./schemas";

export type Group = Counts & { group: string; label: string };

export function totalOf(groups: Counts[]): Counts {
  return groups.reduce(
    (sum, { selected, people }) => ({ selected: sum.selected + selected, people: sum.people + people }),
    { selected: 0, people: 0 },
  );
}

/**
 * Groups under 5, and as many more as it takes for the total less the rest to be a mix of at least two groups and five
 * people. "Not answered" goes first, since no comparison needs it, and then the smallest. The choice never depends on
 * who was selected, so it is the same at every pass mark.
 */
export function groupsToMask(groups: Group[], already: string[] = []): string[] {
  const present = groups.filter(({ people }) => people > 0);
  const masked = present.filter(({ group, people }) => people < SMALLEST_GROUP || already.includes(group));
  if (masked.length === 0) return [];
  const spare = present
    .filter((group) => !masked.includes(group))
    .sort((a, b) => Number(b.group === NOT_ANSWERED) - Number(a.group === NOT_ANSWERED) || a.people - b.people);
  for (const group of spare) if (masked.length < 2 || totalOf(masked).people < SMALLEST_GROUP) masked.push(group);
  // The empty ones too, or the number of masked groups would narrow down their sizes.
  return groups.filter((group) => group.people === 0 || masked.includes(group)).map(({ group }) => group);
}

/** The highest rate among those who answered, and of equal rates the larger group. */
function referenceOf(groups: Group[]): Group | undefined {
  return groups
    .filter(({ group }) => group !== NOT_ANSWERED)
    .sort((a, b) => b.selected * a.people - a.selected * b.people || b.people - a.people)[0];
}

/** In whole numbers, because in floating point some ratios of exactly 0.80 come out below it. */
function fallsShort(group: Counts, reference: Counts | undefined): boolean {
  return reference !== undefined && 5 * group.selected * reference.people < 4 * reference.selected * group.people;
}

const NO_FIGURES = { selected: null, reference: false, ratio: null, flagged: false, pValue: null };

export function compareGroups(trait: Trait, groups: Group[], masked: string[]): Comparison {
  const shown = groups.filter(({ group, people }) => people > 0 && !masked.includes(group));
  // A masked reference could be worked out from the others' ratios.
  const reference = referenceOf(shown);
  const figures = groups.flatMap((counts): GroupFigures[] => {
    const { group, label, selected, people } = counts;
    const name = { group, label };
    if (masked.includes(group)) return [{ ...name, masked: true, ...NO_FIGURES }];
    if (people === 0) return [];
    return [
      {
        ...name,
        masked: false,
        selected: ratioOf(selected, people),
        reference: counts === reference,
        ratio: reference?.selected ? (selected * reference.people) / (reference.selected * people) : null,
        flagged: fallsShort(counts, reference),
        pValue: reference && counts !== reference ? fisherExact(counts, reference) : null,
      },
    ];
  });
  const large = groups.filter(({ people }) => people >= SMALLEST_GROUP);
  const highest = referenceOf(large);
  const flagShows = (group: Group): boolean => shown.includes(group) && fallsShort(group, reference);
  return { trait, groups: figures, maskedFlag: large.some((group) => fallsShort(group, highest) && !flagShows(group)) };
}

/** A batch has so many people, of whom enough were selected and enough were not. */
export function mayClose({ selected, people }: Counts): boolean {
  return people >= 6 * SMALLEST_GROUP && Math.min(selected, people - selected) >= SMALLEST_GROUP;
}

/** It has no count of any group, since one step's could be subtracted from another's. */
export function verdictOn(trait: Trait, groups: Group[]): BatchVerdict {
  const large = groups.filter(({ group, people }) => people >= SMALLEST_GROUP && group !== NOT_ANSWERED);
  const reference = large.length > 1 ? referenceOf(large) : undefined;
  return {
    trait,
    reference: reference?.label ?? null,
    flagged: large.filter((group) => fallsShort(group, reference)).map(({ label }) => label),
  };
}
