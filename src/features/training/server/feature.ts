import type { Feature } from "~/platform/server/feature";
import { getTrainingAttention } from "./attention";
import { checkCapacity, clearCohort, exportCohorts, getCohort, listCohorts } from "./cohorts";
import { decideRefund, endEnrolments, undoEnding } from "./endings";
import { createEvent, deleteEvent, editEvent, exportEvents, listEvents } from "./events";
import { exportGradeHistory, getGradeHistory, saveGradebook } from "./gradebook";
import { copyGrades, isGraded, saveGrades, weighAgain } from "./grades";
import { assignInstructor, listInstructors } from "./instructors";
import {
  deleteMentor,
  downloadMentorPhoto,
  exportMentors,
  getMentorship,
  listMentors,
  saveMentor,
  setMentorship,
} from "./mentors";
import { exportCohortProgress, getCohortProgress } from "./progress";
import { exportRoster, getRoster, listSeats } from "./roster";
import { TRAINING_RULES } from "./table-rules";

export const trainingFeature = {
  procedures: {
    training: {
      listCohorts,
      getCohort,
      exportCohorts,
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
      saveGrades,
      saveGradebook,
      getGradeHistory,
      exportGradeHistory,
      getCohortProgress,
      exportCohortProgress,
      getTrainingAttention,
    },
    mentors: {
      listMentors,
      exportMentors,
      saveMentor,
      deleteMentor,
      downloadMentorPhoto,
      getMentorship,
      setMentorship,
    },
  },
  on: {
    skillsWeighed: weighAgain,
    peopleChanged: copyGrades,
    cohortChanging: checkCapacity,
    cohortDeleting: clearCohort,
  },
  answers: { isGraded },
  tables: TRAINING_RULES,
} satisfies Feature;
