import { createCohort, listCohorts } from "~/features/training/server/cohorts";
import { saveGrades } from "~/features/training/server/grades";
import { listProgrammes } from "~/features/training/server/programmes";

export const trainingRouter = {
  training: { listProgrammes, listCohorts, createCohort, saveGrades },
};
