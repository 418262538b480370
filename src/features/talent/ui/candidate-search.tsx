import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { CandidateSummary } from "~/features/candidates/views";
import type { Programme } from "~/features/training/schemas";
import { programmeFilter } from "~/features/training/ui/programme-options";
import { optionsOf } from "~/ui/forms/fields";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { EmptyState } from "~/ui/surfaces";
import { CandidateGallery } from "./candidate-gallery";

export const SEARCH_DEFAULTS: Record<string, string> = { sort: "grade", pageSize: "12" };

interface CandidateSearchProps {
  list: Listing<CandidateSummary>;
  programmes: Programme[];
  choosing?: boolean;
  empty?: ReactNode;
}

const NOBODY_YET = (
  <EmptyState icon={IconUsers} title="No candidates yet">
    People appear here when the school makes them available.
  </EmptyState>
);

export function CandidateSearch({ list, programmes, choosing, empty = NOBODY_YET }: CandidateSearchProps): ReactNode {
  const order = {
    name: "sort",
    label: "Order",
    options: optionsOf({ grade: "By grade", name: "By last name" }),
  };
  return (
    <ListView
      list={list}
      searchLabel="Search by name or skill"
      filters={[programmeFilter(programmes), order]}
      empty={empty}
    >
      <CandidateGallery candidates={list.items} choosing={choosing} />
    </ListView>
  );
}
