import type { ReactNode } from "react";
import { Link } from "react-router";
import { MATCH_PARTS } from "~/features/talent/labels";
import { LOCATION_POINTS, POINTS, SKILL_WORTH } from "~/features/talent/matching";
import { hirePath, profilePath } from "~/features/talent/paths";
import type { MatchedCandidate } from "~/features/talent/schemas";
import { fullName } from "~/platform/names";
import { LOCAL_MILES } from "~/platform/places";
import { Disclosure } from "~/ui/disclosure";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Person } from "~/ui/person";
import { CompareBox, type Comparison } from "./compare-bar";
import { Reasons, Score } from "./reasons";
import { SaveStar } from "./save-star";
import classes from "./talent.module.css";

const PARTS = Object.keys(MATCH_PARTS) as (keyof typeof MATCH_PARTS)[];

const RULES: Record<keyof typeof MATCH_PARTS, string> = {
  programme: "They are from the program of this position.",
  skills: `Shared equally among your skills. Each earns its best evidence: the coursework grade, ${SKILL_WORTH.credential}% for a confirmed credential, ${SKILL_WORTH.passedTask}% for a passed coding task, or ${SKILL_WORTH.declared}% if self-declared.`,
  grade: "In proportion to the grade.",
  location: `All if they live within ${LOCAL_MILES} miles or the role is remote, ${LOCATION_POINTS.willMove} if they will relocate that far, ${LOCATION_POINTS.unknown} if it is not known.`,
  availability: "They finish training within your duration, and have not accepted a job.",
};

export function MatchRule(): ReactNode {
  return (
    <Disclosure label="How people are ranked">
      <ul className={classes.rule}>
        {PARTS.map((part) => (
          <li key={part}>
            <strong>
              {MATCH_PARTS[part]}, {POINTS[part]} points.
            </strong>{" "}
            {RULES[part]}
          </li>
        ))}
        <li>Nothing else counts. Names, photos and demographic answers play no part.</li>
      </ul>
    </Disclosure>
  );
}

interface MatchCardProps {
  candidate: MatchedCandidate;
  requirementId: string;
  comparison: Comparison;
}

export function MatchCard({ candidate, requirementId, comparison }: MatchCardProps): ReactNode {
  const { id, match } = candidate;
  const name = fullName(candidate);
  return (
    <article className={classes.match} aria-label={name}>
      <header>
        <Person
          name={name}
          photoUrl={candidate.photoUrl}
          size={52}
          label={<Link to={profilePath(id, requirementId)}>{name}</Link>}
          detail={[candidate.title, candidate.location].filter(Boolean).join(" · ")}
        />
        <Score match={match} />
      </header>
      <Reasons reasons={match.reasons} />
      <footer>
        <p>{PARTS.map((part) => `${MATCH_PARTS[part]} ${match.points[part]}/${POINTS[part]}`).join(" · ")}</p>
        <Group gap="sm">
          <CompareBox candidate={candidate} comparison={comparison} />
          <SaveStar candidate={candidate} />
          <Button component={Link} to={hirePath(id, requirementId)} variant="light" size="xs">
            Submit Hiring Request
          </Button>
        </Group>
      </footer>
    </article>
  );
}
