import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import type { CandidateSummary } from "~/features/candidates/views";
import type { Programme } from "~/features/school/schemas";
import { programmeFilter } from "~/features/school/ui/cohort-options";
import type { SearchOptions } from "~/features/talent/schemas";
import { optionsOf } from "~/ui/forms/fields";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { EmptyState } from "~/ui/surfaces";
import { CandidateGallery } from "./candidate-gallery";
import { CompareBar, useComparison } from "./compare-bar";
import { SkillBoxes } from "./skill-boxes";

interface CandidateSearchProps extends SearchOptions {
  list: Listing<CandidateSummary>;
  programmes: Pick<Programme, "code" | "name">[];
  savedOnly?: boolean;
  choosing?: boolean;
  empty?: ReactNode;
}

const NOBODY_YET = (
  <EmptyState icon={IconUsers} title="No candidates yet">
    People appear here when the school makes them available.
  </EmptyState>
);

const SAVED = filterOf("saved", "Saved or unsaved", "Saved and unsaved", { yes: "Saved", no: "Unsaved" });

const ORDER = { name: "sort", label: "Order", options: optionsOf({ grade: "By grade", name: "By last name" }) };

const RELOCATION = filterOf("relocate", "Will relocate", "Any answer", {
  willingState: "At least within their state",
  willingRegion: "At least within their region",
  willingCountry: "Anywhere in the country",
});

export function CandidateSearch({
  list,
  programmes,
  cohorts,
  hideNames,
  skillFilters,
  savedOnly,
  choosing,
  empty = NOBODY_YET,
}: CandidateSearchProps): ReactNode {
  const skills = useSearchParams()[0].get("skills");
  const comparison = useComparison();
  const cohortNames = Object.fromEntries(cohorts.map(({ id, name, courseName }) => [id, `${name} · ${courseName}`]));
  return (
    <>
      <ListView
        list={list}
        searchLabel={hideNames ? "Search by skill" : "Search by name or skill"}
        filters={[programmeFilter(programmes), ...(savedOnly ? [] : [SAVED]), ORDER]}
        more={[
          filterOf("cohortId", "Cohort", "All cohorts", cohortNames),
          RELOCATION,
          { name: "minGrade", label: "Minimum grade", max: 100 },
        ]}
        own={{ controls: <SkillBoxes skillFilters={skillFilters} />, params: skills ? { skills } : {} }}
        empty={empty}
      >
        <CandidateGallery candidates={list.items} comparison={comparison} choosing={choosing} />
      </ListView>
      <CompareBar comparison={comparison} />
    </>
  );
}
