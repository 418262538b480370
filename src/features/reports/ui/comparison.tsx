import { IconFlagFilled } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { formatChance, formatImpact, MASKED_WARNING, TRAITS } from "~/features/reports/fairness/labels";
import type { Comparison, GroupFigures, StepFigures } from "~/features/reports/fairness/schemas";
import { RateMeter } from "~/ui/figures";
import { VisuallyHidden } from "~/ui/kit/text";
import { Tag } from "~/ui/tag";
import classes from "./comparison.module.css";

function Flag({ children }: { children: string }): ReactNode {
  return (
    <Tag tone="warm">
      <span className={classes.flag}>
        <IconFlagFilled size={13} aria-hidden /> {children}
        <VisuallyHidden>, flagged</VisuallyHidden>
      </span>
    </Tag>
  );
}

function Impact({ group, notes }: { group: GroupFigures; notes: (string | false)[] }): ReactNode {
  return (
    <span className={classes.impact}>
      {group.flagged ? <Flag>{formatImpact(group)}</Flag> : <strong>{formatImpact(group)}</strong>}
      {notes.map((note) => note && <small key={note}>{note}</small>)}
    </span>
  );
}

const chanceOf = ({ pValue }: GroupFigures): string | false => pValue !== null && formatChance(pValue);

export function LowestRatio({ comparison: { groups, maskedFlag } }: { comparison: Comparison }): ReactNode {
  const [lowest] = groups
    .filter(({ ratio, reference }) => ratio !== null && !reference)
    .sort((a, b) => (a.ratio ?? 0) - (b.ratio ?? 0));
  if (maskedFlag && !lowest?.flagged) return <Flag>Masked</Flag>;
  if (lowest) return <Impact group={lowest} notes={[lowest.label, lowest.flagged && chanceOf(lowest)]} />;
  return groups.some(({ masked }) => masked) ? "Masked" : "–";
}

function TraitTable({ name, comparison }: { name: string; comparison: Comparison }): ReactNode {
  const { trait, groups, maskedFlag } = comparison;
  const highest = groups.find(({ reference }) => reference)?.selected?.rate;
  const masked = groups.filter((group) => group.masked).map(({ label }) => label);
  return (
    <table className={classes.table} aria-label={`${name}, by ${TRAITS[trait].toLowerCase()}`}>
      <thead>
        <tr>
          <th scope="col">{TRAITS[trait]}</th>
          <th scope="col">Selected</th>
          <th scope="col">Ratio</th>
        </tr>
      </thead>
      <tbody>
        {groups.map(
          (group) =>
            group.selected && (
              <tr key={group.group}>
                <th scope="row">{group.label}</th>
                <td>
                  <RateMeter of={group.selected} warm={group.flagged} threshold={highest ? 0.8 * highest : undefined} />
                </td>
                <td>
                  <Impact group={group} notes={[group.reference ? "Reference" : chanceOf(group)]} />
                </td>
              </tr>
            ),
        )}
      </tbody>
      {masked.length > 0 && (
        <tfoot>
          <tr>
            <td colSpan={3}>
              Masked: {masked.join("; ")}. {maskedFlag && <strong>{MASKED_WARNING}</strong>}
            </td>
          </tr>
        </tfoot>
      )}
    </table>
  );
}

/** Ethnicity has as many groups as the other traits together, so it gets a column of its own. */
export function Comparisons({ name, figures: { traits } }: { name: string; figures: StepFigures }): ReactNode {
  const tables = (long: boolean): ReactNode =>
    traits
      .filter(({ trait }) => (trait === "ethnicity") === long)
      .map((comparison) => <TraitTable key={comparison.trait} name={name} comparison={comparison} />);
  return (
    <div className={classes.traits}>
      <div className={classes.column}>{tables(false)}</div>
      {tables(true)}
    </div>
  );
}
