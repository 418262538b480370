import type { Feature } from "~/platform/server/feature";
import {
  followCourseChange,
  forgetCourse,
  pullMoodleGrades,
  saveMoodleMapping,
  sendToMoodle,
  setMoodleCourse,
  setMoodleRole,
  testMoodle,
} from "./administration";
import { moodleCheck } from "./health-check";
import { measuresFedByMoodle } from "./items";
import { getMoodle, getMoodleLink } from "./overview";
import { setMoodlePassword } from "./own-password";
import { moodlePullJob, requestMoodlePull } from "./pull";
import { addToMoodle, followPeople, moodleSyncJob } from "./sync";
import { MOODLE_RULES } from "./table-rules";

export const moodleFeature = {
  procedures: {
    moodle: {
      getMoodle,
      getMoodleLink,
      setMoodlePassword,
      testMoodle,
      pullMoodleGrades,
      sendToMoodle,
      setMoodleRole,
      setMoodleCourse,
      saveMoodleMapping,
    },
  },
  jobs: [moodleSyncJob, moodlePullJob],
  chores: [requestMoodlePull],
  on: {
    peopleChanged: followPeople,
    candidateAdded: addToMoodle,
    courseChanged: followCourseChange,
    programmeDeleting: forgetCourse,
  },
  answers: { fedMeasures: measuresFedByMoodle },
  checks: [moodleCheck],
  parts: { moodle: async ({ services }) => services.config.moodle !== undefined },
  tables: MOODLE_RULES,
} satisfies Feature;
