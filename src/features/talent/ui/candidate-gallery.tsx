import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { CandidateCard } from "~/features/candidates/ui/candidate-card";
import type { CandidateSummary } from "~/features/candidates/views";
import { CardGrid } from "~/ui/surfaces";
import { SaveStar } from "./save-star";

export function profilePath(id: string): string {
  return `/candidate_profile?id=${id}`;
}

export function hirePath(id: string): string {
  return `/Hire_Candidates_Now?id=${id}`;
}

/** `choosing` is for the Hire page, where a card's one action is to select it. */
export function CandidateGallery({
  candidates,
  choosing,
}: {
  candidates: CandidateSummary[];
  choosing?: boolean;
}): ReactNode {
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
        </CandidateCard>
      ))}
    </CardGrid>
  );
}
