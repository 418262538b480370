import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { CandidateSummary } from "~/features/candidates/views";
import { MAX_COMPARED } from "~/features/talent/labels";
import { comparePath } from "~/features/talent/paths";
import { fullName } from "~/platform/names";
import { Button } from "~/ui/kit/button";
import { Checkbox } from "~/ui/kit/ticks";
import classes from "./talent.module.css";

export interface Comparison {
  ids: string[];
  choose(ids: string[]): void;
}

/** The choice outlasts searching and paging, so people from different pages can be compared. */
export function useComparison(): Comparison {
  const [ids, choose] = useState<string[]>([]);
  return { ids, choose };
}

export function CompareBox({
  candidate,
  comparison: { ids, choose },
}: {
  candidate: CandidateSummary;
  comparison: Comparison;
}): ReactNode {
  const checked = ids.includes(candidate.id);
  return (
    <Checkbox
      label="Compare"
      aria-label={`Compare ${fullName(candidate)}`}
      className={classes.compareBox}
      checked={checked}
      disabled={!checked && ids.length >= MAX_COMPARED}
      onChange={() => choose(checked ? ids.filter((id) => id !== candidate.id) : [...ids, candidate.id])}
    />
  );
}

export function CompareBar({
  comparison: { ids, choose },
  requirementId,
}: {
  comparison: Comparison;
  requirementId?: string;
}): ReactNode {
  if (ids.length === 0) return null;
  return (
    <div className={classes.compareBar}>
      <strong role="status">
        {ids.length} of {MAX_COMPARED} chosen
      </strong>
      <Button variant="default" onClick={() => choose([])}>
        Clear
      </Button>
      {ids.length > 1 ? (
        <Button component={Link} to={comparePath(ids, requirementId)}>
          Compare
        </Button>
      ) : (
        <Button disabled>Compare</Button>
      )}
    </div>
  );
}
