import { anyRows } from "~/platform/server/database/any-rows";
import type { Feature } from "~/platform/server/feature";
import { checkIn, getCheckInCode } from "./attendance/check-in";
import { chaseRegisters } from "./attendance/open-registers";
import { getOwnTerm } from "./attendance/own-term";
import { getRegister, takeRegister } from "./attendance/register";
import { exportAttendance, getCohortAttendance } from "./attendance/sheet";
import { getStandards, setStandards } from "./attendance/standards";
import { getTrainingAttention } from "./attention";
import { checkCapacity, clearCohort, exportCohorts, getCohort, listCohortChoices, listCohorts } from "./cohorts";
import { decideRefund, endEnrolments, undoEnding } from "./endings";
import { createEvent, deleteEvent, editEvent, exportEvents, listEvents } from "./events";
import { exportGradeHistory, getGradeHistory, saveGradebook } from "./gradebook";
import { copyGrades, isGraded, saveGrades, weighAgain } from "./grades";
import { addHoliday, deleteHoliday, listHolidays } from "./holidays";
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
import { mentors } from "./tables";
import { copyTimetable } from "./timetable";

export const trainingFeature = {
  procedures: {
    training: {
      listCohorts,
      listCohortChoices,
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
    attendance: {
      ...{ getRegister, takeRegister, getCheckInCode, checkIn, getCohortAttendance, exportAttendance, getOwnTerm },
      ...{ getStandards, setStandards, listHolidays, addHoliday, deleteHoliday, copyTimetable },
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
  chores: [chaseRegisters],
  on: {
    skillsWeighed: weighAgain,
    peopleChanged: copyGrades,
    cohortChanging: checkCapacity,
    cohortDeleting: clearCohort,
  },
  answers: { isGraded },
  parts: { mentors: ({ db }) => anyRows(db, mentors) },
  tables: TRAINING_RULES,
} satisfies Feature;
