import type { ReactNode } from "react";
import { Link } from "react-router";
import { CandidateCard } from "~/features/candidates/ui/candidate-card";
import type { CandidateSummary } from "~/features/candidates/views";
import { hirePath, profilePath } from "~/features/talent/paths";
import { Button } from "~/ui/kit/button";
import { CardGrid } from "~/ui/surfaces";
import { CompareBox, type Comparison } from "./compare-bar";
import { SaveStar } from "./save-star";

interface CandidateGalleryProps {
  candidates: CandidateSummary[];
  comparison: Comparison;
  /** For the Hire page, where a card's one action is to select it. */
  choosing?: boolean;
}

export function CandidateGallery({ candidates, comparison, choosing }: CandidateGalleryProps): ReactNode {
  return (
    <CardGrid>
      {candidates.map((candidate) => (
        <CandidateCard
          key={candidate.id}
          candidate={candidate}
          to={profilePath(candidate.id)}
          corner={<SaveStar candidate={candidate} />}
        >
          <Button component={Link} to={(choosing ? hirePath : profilePath)(candidate.id)} variant="light">
            {choosing ? "Select" : "View profile"}
          </Button>
          {!choosing && <CompareBox candidate={candidate} comparison={comparison} />}
        </CandidateCard>
      ))}
    </CardGrid>
  );
}
