import { getResumePages } from "~/features/candidates/server/resume-pages";
import { getCohortTotals } from "~/features/talent/server/cohort-totals";
import { listMatches } from "~/features/talent/server/matches";
import {
  addRequirement,
  deleteRequirement,
  editRequirement,
  exportRequirements,
  getRequirement,
  listRequirements,
} from "~/features/talent/server/requirements";
import { setSaved } from "~/features/talent/server/saved-candidates";
import { getSearchOptions, setHideNames } from "~/features/talent/server/search-options";

export const talentRouter = {
  talent: { setSaved, listRequirements, exportRequirements, addRequirement, deleteRequirement },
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
