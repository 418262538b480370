import type { ReactNode } from "react";
import type { FunderGroup } from "~/features/funders/labels";
import { FUNDER_METHOD, GROUP_RATES, type GroupRate, MASKING, type MeasureLine } from "~/features/funders/measures";
import type { GroupFigures } from "~/features/funders/report-schemas";
import { Method } from "~/features/reports/ui/outcome-figures";
import { formatCount } from "~/platform/ratio";
import { Footnote, Headlines, Rate } from "~/ui/figures";
import { DataTable } from "~/ui/lists/data-table";
import { Tag } from "~/ui/tag";
import classes from "./funders.module.css";

export function Measures({
  lines,
  peopleOf,
}: {
  lines: MeasureLine[];
  peopleOf(group: FunderGroup): string;
}): ReactNode {
  const items = lines.map(({ label, group, words, isMet }) => ({
    ...{ label, value: words.amount, basis: words.basis, to: peopleOf(group) },
    note: words.target && (
      <span className={classes.target}>
        <Tag tone={isMet ? "good" : "neutral"}>
          Target {words.target}
          {isMet && ", met"}
        </Tag>
      </span>
    ),
  }));
  return (
    <div className={classes.measures}>
      <Headlines items={items} />
    </div>
  );
}

export function GroupTables({ groups }: { groups: GroupFigures[] }): ReactNode {
  const rates = (Object.keys(GROUP_RATES) as GroupRate[]).map((name) => [
    GROUP_RATES[name],
    ({ [name]: rate }: GroupFigures) => (rate ? <Rate of={rate} stacked /> : "–"),
  ]);
  return (
    <>
      {[...new Set(groups.map(({ trait }) => trait))].map((trait) => (
        <DataTable
          key={trait}
          caption={trait}
          rows={groups.flatMap((row) => (row.trait === trait ? { ...row, id: row.group } : []))}
          columns={{
            [trait]: ({ group }: GroupFigures) => group,
            Served: ({ served }: GroupFigures) => (served ? formatCount(served) : "–"),
            ...Object.fromEntries(rates),
          }}
        />
      ))}
      <Footnote>{MASKING}</Footnote>
    </>
  );
}

export const FunderMethod = (): ReactNode => <Method terms={Object.entries(FUNDER_METHOD)} />;
