import type { ReactNode } from "react";
import { rowKey } from "~/features/spreadsheets/row-places";
import type { ImportReport } from "~/features/spreadsheets/schemas";
import { formatCount } from "~/platform/ratio";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";

interface SkipRowsProps {
  report: ImportReport;
  /** Row numbers, separated by commas. */
  skipped: string | undefined;
  onChange(skipped: string | undefined): void;
}

const rowCount = (rows: unknown[]): string => (rows.length === 1 ? "1 row" : `${formatCount(rows.length)} rows`);

/** Lets the good rows in now. The mended sheet can follow, since importing again adds nobody twice. */
export function SkipRows({ report: { errors, headerRow, tabs }, skipped, onChange }: SkipRowsProps): ReactNode {
  const leftOut = skipped?.split(",") ?? [];
  const stopping = errors.filter(({ row, tab, blocks }) => blocks && (row !== headerRow || tab !== undefined));
  const bad = [...new Set(stopping.map((place) => rowKey(place, tabs)))];
  if (bad.length === 0 && leftOut.length === 0) return null;
  return (
    <Group gap="xs">
      {bad.length > 0 && (
        <Button variant="default" onClick={() => onChange([...leftOut, ...bad].join(","))}>
          Leave out {rowCount(bad)} for now
        </Button>
      )}
      {leftOut.length > 0 && (
        <Button variant="default" onClick={() => onChange(undefined)}>
          Take {rowCount(leftOut)} back in
        </Button>
      )}
    </Group>
  );
}
