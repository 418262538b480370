import type { ReactNode } from "react";
import { Link } from "react-router";
import type { CandidateSummary } from "~/features/candidates/views";
import { fullName } from "~/platform/names";
import { Group } from "~/ui/kit/layout";
import { Person } from "~/ui/person";
import classes from "./candidates.module.css";
import { Grades } from "./grades";

interface CandidateCardProps {
  candidate: CandidateSummary;
  to?: string;
  corner?: ReactNode;
  children?: ReactNode;
}

export function CandidateCard({ candidate, to, corner, children }: CandidateCardProps): ReactNode {
  const name = fullName(candidate);
  return (
    <article className={classes.card} aria-label={name}>
      <Group justify="space-between" align="flex-start" wrap="nowrap" gap="xs">
        <Person
          name={name}
          photoUrl={candidate.photoUrl}
          size={56}
          label={to && <Link to={to}>{name}</Link>}
          detail={
            <>
              {candidate.title}
              <br />
              {candidate.location ?? candidate.cohort}
            </>
          }
        />
        {corner}
      </Group>
      <Grades candidate={candidate} />
      {children && <div className={classes.cardActions}>{children}</div>}
    </article>
  );
}
