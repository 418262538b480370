import { moveEnrolment } from "~/features/admissions/server/moves";
import { getTrainingAttention } from "~/features/training/server/attention";
import {
  assignInstructor,
  createCohort,
  deleteCohort,
  editCohort,
  listInstructors,
} from "~/features/training/server/cohort-editing";
import { exportCohorts, getCohort, listCohorts } from "~/features/training/server/cohorts";
import { decideRefund, endEnrolments, undoEnding } from "~/features/training/server/endings";
import { createEvent, deleteEvent, editEvent, exportEvents, listEvents } from "~/features/training/server/events";
import { exportGradeHistory, getGradeHistory, saveGradebook } from "~/features/training/server/gradebook";
import { saveGrades } from "~/features/training/server/grades";
import {
  deleteMentor,
  downloadMentorPhoto,
  exportMentors,
  getMentorship,
  listMentors,
  saveMentor,
  setMentorship,
} from "~/features/training/server/mentors";
import { createProgramme, editProgramme, listProgrammeSettings } from "~/features/training/server/programme-editing";
import { listProgrammes } from "~/features/training/server/programmes";
import { exportCohortProgress, getCohortProgress } from "~/features/training/server/progress";
import { exportRoster, getRoster, listSeats } from "~/features/training/server/roster";
import {
  exportClassProgress,
  exportStudents,
  getClassProgress,
  listClassCohorts,
  listStudents,
} from "~/features/training/server/university";

export const trainingRouter = {
  training: {
    listProgrammes,
    listProgrammeSettings,
    createProgramme,
    editProgramme,
    listCohorts,
    getCohort,
    exportCohorts,
    createCohort,
    editCohort,
    deleteCohort,
    listInstructors,
    assignInstructor,
    listEvents,
    exportEvents,
    createEvent,
    editEvent,
    deleteEvent,
    getRoster,
    exportRoster,
    listSeats,
    endEnrolments,
    undoEnding,
    decideRefund,
    moveEnrolment,
    saveGrades,
    saveGradebook,
    getGradeHistory,
    exportGradeHistory,
    getCohortProgress,
    exportCohortProgress,
    getTrainingAttention,
  },
  mentors: { listMentors, exportMentors, saveMentor, deleteMentor, downloadMentorPhoto, getMentorship, setMentorship },
  university: { listStudents, exportStudents, listClassCohorts, getClassProgress, exportClassProgress },
};
