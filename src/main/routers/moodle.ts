import {
  pullMoodleGrades,
  saveMoodleMapping,
  sendToMoodle,
  setMoodleCourse,
  setMoodleRole,
  testMoodle,
} from "~/features/training/server/moodle/administration";
import { getMoodle, getMoodleLink } from "~/features/training/server/moodle/overview";

export const moodleRouter = {
  moodle: {
    getMoodle,
    getMoodleLink,
    testMoodle,
    pullMoodleGrades,
    sendToMoodle,
    setMoodleRole,
    setMoodleCourse,
    saveMoodleMapping,
  },
};
