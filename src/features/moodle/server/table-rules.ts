import { PROGRAM, SUBJECT } from "~/features/school/server/table-rules";
import { through } from "~/platform/server/person-rows";
import type { TableRule } from "~/platform/server/table-rules";
import { kept, NO_TRACE, partOf, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { mergeInMoodle } from "./sync";
import * as tables from "./tables";
import { moodleAccounts, moodleEnrolments } from "./tables";

const ABOUT_COURSES = { aboutNobody: "about Moodle's courses" };

/** `mergeInMoodle` moves them along with the account. */
const WITH_THE_ACCOUNT = { erase: "delete", merge: null, ...NO_TRACE } as const;

export const MOODLE_RULES: TableRule[] = rulesFor(tables, {
  moodleAccounts: {
    // The row stays, without the name and address, until Moodle has done its part.
    erase: {
      leaves: {
        ...kept("id", "candidateId", "moodleUserId", "adopted", "spare", "usernameHash", "failure"),
        details: null,
      },
    },
    download: {
      file: "moodle-account",
      columns: {
        ...shown("id", "moodleUserId", "adopted", "spare", "details"),
        ...withheld("candidateId", "usernameHash", "failure"),
      },
    },
    merge: { by: null, settle: mergeInMoodle },
    ...NO_TRACE,
  },
  moodleEnrolments: {
    ...partOf(moodleAccounts),
    download: {
      file: "moodle-courses",
      rows: through(moodleEnrolments.accountId, moodleAccounts),
      columns: { programmeId: PROGRAM, ...shown("courseId", "suspended"), accountId: "withheld" },
    },
  },
  moodleAdditions: {
    ...WITH_THE_ACCOUNT,
    download: { file: "moodle-additions", columns: { programmeId: PROGRAM, candidateId: "withheld" } },
  },
  moodleGrades: {
    ...WITH_THE_ACCOUNT,
    download: { file: "moodle-grades", columns: { measureId: SUBJECT, value: "shown", candidateId: "withheld" } },
  },
  moodleItems: ABOUT_COURSES,
  moodlePulls: ABOUT_COURSES,
});
