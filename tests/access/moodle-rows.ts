import { adminOnly, type Row } from "./cast";

/** The cast's school has no Moodle. */
const needsMoodle: Row = { ...adminOnly(), answer: 409 };

export const MOODLE_ROWS: Record<string, Row> = {
  "moodle.getMoodle": adminOnly(),
  "moodle.getMoodleLink": { allowed: ["admin", "instructor", "otherInstructor", "student", "otherStudent"] },
  "moodle.setMoodlePassword": {
    allowed: ["student", "otherStudent"],
    input: () => ({ password: "Long-Enough-41" }),
    answer: 409,
  },
  "moodle.testMoodle": needsMoodle,
  "moodle.pullMoodleGrades": needsMoodle,
  "moodle.sendToMoodle": needsMoodle,
  "moodle.setMoodleRole": adminOnly(() => ({ roleId: 5 })),
  "moodle.setMoodleCourse": adminOnly(() => ({ course: "Cyber", courseId: 3 })),
  "moodle.saveMoodleMapping": adminOnly(() => ({ course: "Cyber", items: [] })),
};
