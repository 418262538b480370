import { getResumePages } from "~/features/candidates/server/resume-pages";
import { getCohortTotals } from "~/features/talent/server/cohort-totals";
import { listMatches } from "~/features/talent/server/matches";
import { editRequirement, getRequirement } from "~/features/talent/server/requirements";
import { getSearchOptions, setHideNames } from "~/features/talent/server/search-options";

export const talentRouter = {
  finding: {
    getRequirement,
    editRequirement,
    listMatches,
    getSearchOptions,
    setHideNames,
    getCohortTotals,
    getResumePages,
  },
};
