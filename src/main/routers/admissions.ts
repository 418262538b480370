import {
  confirmApplication,
  getApplicationToConfirm,
  submitApplication,
  submitBootcampApplication,
} from "~/features/admissions/server/applications";
import { admitToCohort, decide } from "~/features/admissions/server/decisions";
import { declineSeat, getSeatOffer } from "~/features/admissions/server/declining";
import {
  countCases,
  downloadApplicationResume,
  exportCases,
  getCase,
  listCases,
} from "~/features/admissions/server/queue";
import { getAdmissionRules, setAdmissionRules, setOpening } from "~/features/admissions/server/rules";
import {
  announceReopening,
  deleteWaitlistEntry,
  exportWaitlist,
  joinWaitlist,
  listWaitlist,
  setWaitlistHandled,
} from "~/features/admissions/server/waitlist";
import { runAnswer, saveAnswer, submitAttempt } from "~/features/assessments/server/answers";
import { getAttempt, getCurrentAttempt, startAttempt } from "~/features/assessments/server/attempts";
import { assignAssessments, getAssessment, getBank, tryTask } from "~/features/assessments/server/bank";
import { getExtraTime, setExtraTime } from "~/features/assessments/server/clock";
import { copyAssessment } from "~/features/assessments/server/copying";
import { deleteQuestion, saveQuestion, setRules } from "~/features/assessments/server/editing";
import { disownAttempt, getLinkedAttempt, resumeAttempt } from "~/features/assessments/server/resume-links";
import {
  exportAttempts,
  grantRetake,
  listAttempts,
  rerunTests,
  reviewAttempt,
  scoreByHand,
} from "~/features/assessments/server/reviews";
import { listAssessments } from "~/features/assessments/server/versions";

export const admissionsRouter = {
  admissions: {
    submitApplication,
    submitBootcampApplication,
    getApplicationToConfirm,
    confirmApplication,
    admitToCohort,
    decide,
    getSeatOffer,
    declineSeat,
    listCases,
    exportCases,
    countCases,
    getCase,
    downloadApplicationResume,
    getAdmissionRules,
    setAdmissionRules,
    setOpening,
  },
  waitlist: {
    joinWaitlist,
    listWaitlist,
    exportWaitlist,
    setWaitlistHandled,
    deleteWaitlistEntry,
    announceReopening,
  },
  assessments: {
    saveAnswer,
    runAnswer,
    submitAttempt,
    startAttempt,
    getAttempt,
    getCurrentAttempt,
    getLinkedAttempt,
    resumeAttempt,
    disownAttempt,
    listAssessments,
  },
  bank: { getBank, copyAssessment, getAssessment, tryTask, assignAssessments, setRules, saveQuestion, deleteQuestion },
  reviews: {
    getExtraTime,
    setExtraTime,
    listAttempts,
    exportAttempts,
    reviewAttempt,
    scoreByHand,
    rerunTests,
    grantRetake,
  },
};
