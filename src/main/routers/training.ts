import {
  assignInstructor,
  createCohort,
  deleteCohort,
  editCohort,
  listInstructors,
} from "~/features/training/server/cohort-editing";
import { exportCohorts, getCohort, listCohorts } from "~/features/training/server/cohorts";
import { createEvent, deleteEvent, editEvent, exportEvents, listEvents } from "~/features/training/server/events";
import { saveGrades } from "~/features/training/server/grades";
import { createProgramme, editProgramme, listProgrammeSettings } from "~/features/training/server/programme-editing";
import { listProgrammes } from "~/features/training/server/programmes";

export const trainingRouter = {
  training: {
    ...{ listProgrammes, listProgrammeSettings, createProgramme, editProgramme },
    ...{ listCohorts, getCohort, exportCohorts, createCohort, editCohort, deleteCohort },
    ...{ listInstructors, assignInstructor },
    ...{ listEvents, exportEvents, createEvent, editEvent, deleteEvent },
    saveGrades,
  },
};
