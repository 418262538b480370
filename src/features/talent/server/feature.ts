import type { Feature } from "~/platform/server/feature";
import { fillPlaces } from "~/platform/server/places/stored-places";
import { getCohortTotals } from "./cohort-totals";
import { freezeCohortTotals } from "./freeze-totals";
import { listCandidates } from "./list";
import { listMatches } from "./matches";
import {
  downloadAnswerFile,
  downloadPhoto,
  downloadPresentation,
  downloadResume,
  getOwnProfile,
  getProfile,
  streamVideo,
} from "./profile";
import {
  addRequirement,
  deleteRequirement,
  editRequirement,
  exportRequirements,
  getRequirement,
  listRequirements,
  renamePosition,
} from "./requirements";
import { getResumePages } from "./resume-pages";
import { setSaved } from "./saved-candidates";
import { getSearchOptions, setHideNames } from "./search-options";
import { TALENT_RULES } from "./table-rules";
import { requirements } from "./tables";
import { exportClassProgress, exportStudents, getClassProgress, listClassCohorts, listStudents } from "./university";

export const talentFeature = {
  procedures: {
    candidates: { listCandidates, getProfile, downloadResume, downloadPhoto, downloadAnswerFile },
    profile: { getOwnProfile, streamVideo, downloadPresentation },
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
    university: { listStudents, exportStudents, listClassCohorts, getClassProgress, exportClassProgress },
  },
  prepare: (scope) => fillPlaces(scope, requirements),
  chores: [freezeCohortTotals],
  on: { programmeRenamed: renamePosition },
  tables: TALENT_RULES,
} satisfies Feature;
