import { gt } from "drizzle-orm";
import { anyRows } from "~/platform/server/database/any-rows";
import type { Feature } from "~/platform/server/feature";
import { enqueue } from "~/platform/server/jobs/job";
import {
  ABSENCE_LINK,
  absenceErrand,
  answerAbsenceQuestion,
  askAboutAbsenceJob,
  followSilence,
  getAbsenceQuestion,
  noteAbsences,
} from "./absences";
import { listCaseload } from "./caseload";
import { bookCoach, cancelCoachTime, getOwnCoach, listCoachTimes, tendCoaches, tendCoachesJob } from "./coach-time";
import { holdsCoaching } from "./coaches";
import { deleteHelp, getCoachingRecord, recordHelp } from "./help";
import { getHelpReport } from "./help-report";
import { COACHING_RULES } from "./table-rules";
import { helpGiven } from "./tables";
export const coachingFeature = {
  procedures: {
    coaching: {
      ...{
        getAbsenceQuestion,
        answerAbsenceQuestion,
        listCaseload,
        getCoachingRecord,
        recordHelp,
        deleteHelp,
        getHelpReport,
      },
      ...{ getOwnCoach, bookCoach, listCoachTimes, cancelCoachTime },
    },
  },
  jobs: [askAboutAbsenceJob, tendCoachesJob],
  chores: [followSilence, tendCoaches],
  on: { absencesMarked: noteAbsences, accountLeaving: (scope, { user }) => enqueue(scope, tendCoachesJob, user.id) },
  answers: { holdsMoney: ({ db }) => anyRows(db, [helpGiven, gt(helpGiven.costCents, 0)]) },
  errands: { [ABSENCE_LINK.path]: absenceErrand },
  parts: { coaching: holdsCoaching },
  tables: COACHING_RULES,
} satisfies Feature;
