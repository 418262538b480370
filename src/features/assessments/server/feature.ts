import { anyRows } from "~/platform/server/database/any-rows";
import type { Feature } from "~/platform/server/feature";
import { forgetBrowsers } from "./access";
import { runAnswer, saveAnswer, submitAttempt } from "./answers";
import { getAttempt, getCurrentAttempt, leaveAttempt, startAttempt } from "./attempts";
import { assignAssessments, getAssessment, getBank, tryTask } from "./bank";
import { closeAttemptJob, getExtraTime, setExtraTime } from "./clock";
import { copyAssessment } from "./copying";
import { deleteQuestion, saveQuestion, setRules } from "./editing";
import { markAgainJob, queueMarkingAgain } from "./marking-again";
import { listProgrammeSettings } from "./programme-settings";
import { importQuestions } from "./question-import";
import { markCodeJob, markHandedInJob } from "./results";
import { disownAttempt, getLinkedAttempt, resumeAttempt, resumeErrand } from "./resume-links";
import {
  exportAttempts,
  grantRetake,
  listAttempts,
  rerunTests,
  reviewAttempt,
  scoreByHand,
  settleDispute,
} from "./reviews";
import { deleteAssessment, discardAssessmentDraft, publishAssessment, textsOfAssessments } from "./revising";
import { ASSESSMENT_RULES } from "./table-rules";
import { attempts, programmeAssessments } from "./tables";
import { assessesAnybody, listAssessments, unassignAssessments } from "./versions";

export const assessmentsFeature = {
  procedures: {
    assessments: {
      saveAnswer,
      runAnswer,
      submitAttempt,
      startAttempt,
      getAttempt,
      getCurrentAttempt,
      leaveAttempt,
      getLinkedAttempt,
      resumeAttempt,
      disownAttempt,
      listAssessments,
    },
    bank: {
      getBank,
      copyAssessment,
      getAssessment,
      tryTask,
      assignAssessments,
      setRules,
      saveQuestion,
      deleteQuestion,
      importQuestions,
      publishAssessment,
      discardAssessmentDraft,
      deleteAssessment,
    },
    reviews: {
      getExtraTime,
      setExtraTime,
      listAttempts,
      exportAttempts,
      reviewAttempt,
      scoreByHand,
      rerunTests,
      grantRetake,
      settleDispute,
    },
    training: { listProgrammeSettings },
  },
  jobs: [closeAttemptJob, markHandedInJob, markCodeJob, markAgainJob],
  on: { strangerShutOut: forgetBrowsers, programmeDeleting: unassignAssessments },
  errands: { "/assessment": resumeErrand },
  answers: { writtenTexts: textsOfAssessments, assessesAnybody },
  prepare: queueMarkingAgain,
  parts: { assessments: ({ db }) => anyRows(db, programmeAssessments, attempts) },
  tables: ASSESSMENT_RULES,
} satisfies Feature;
