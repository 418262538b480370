import { STATUS_PAGE } from "~/features/admissions/labels";
import { checkUnused } from "~/features/training/server/cohorts";
import type { Feature } from "~/platform/server/feature";
import { enqueue } from "~/platform/server/jobs/job";
import { filesOfApplications } from "./application-files";
import { submitApplication, submitBootcampApplication } from "./applications";
import { seatIfDue } from "./automatic-seats";
import { copyCases, followAssessment } from "./cases";
import { confirmApplication, confirmationErrand, getApplicationToConfirm } from "./confirming";
import { admitToCohort, decide } from "./decisions";
import { declineOnOwnPage, declineSeat, getSeatOffer, seatErrand } from "./declining";
import { getLinkedDraft, mailDraftLink, resumeDraft, saveDraft, saveDraftFile, sweepDrafts } from "./drafts";
import { discardFormDraft, getEditableForm, getEmbedding, saveForm, setEmbedding } from "./form-editing";
import { countFormPages, getDropOff } from "./form-pages";
import {
  checkConditions,
  deleteForms,
  followFieldEdit,
  giveForms,
  listForms,
  programmesAsking,
  textsOfAdmissions,
} from "./forms";
import { moveEnrolment, takeBackMove } from "./moves";
import { acceptBySeatLink, acceptSeat, downloadOwnAgreement } from "./offers/accepting";
import { tendOfferJob, tendOffers } from "./offers/lapsing";
import { downloadAgreement, recordAcceptance, setLastDay } from "./offers/managing";
import { downloadApplicationResume, exportCases, getCase, listCases } from "./queue";
import { countCases } from "./queue-counts";
import { remindApplicantJob } from "./reminders";
import { fillSeatsJob, followCohortChange, offerFreeSeats, tendReserveLists } from "./reserve-list";
import { getAdmissionRules, setAdmissionRules, setOpening } from "./rules";
import { statusErrand } from "./status-link";
import { getCaseSteps, mailStatusLink, overruleFinding, skipStep, unskipStep } from "./steps/case-steps";
import { checkStepDocument, downloadStepDocument, uploadStepDocument } from "./steps/documents";
import { nudgeJob, nudgeStalled } from "./steps/nudges";
import { followPlanJob, getPlan, savePlan } from "./steps/plan-editing";
import {
  addReviewer,
  downloadReviewFile,
  getReview,
  listOwnReviews,
  removeReviewer,
  scoreApplication,
  tendReviews,
  tendReviewsJob,
} from "./steps/reviews";
import { confirmOnOwnPage, createStatusLink, getStatus, listOwnApplications } from "./steps/status";
import { ADMISSION_RULES } from "./table-rules";
import { decisions } from "./tables";
import {
  announceReopening,
  deleteWaitlistEntry,
  exportWaitlist,
  joinWaitlist,
  listWaitlist,
  mailReopeningJob,
  setWaitlistHandled,
} from "./waitlist";

export const admissionsFeature = {
  procedures: {
    admissions: {
      submitApplication,
      submitBootcampApplication,
      getApplicationToConfirm,
      confirmApplication,
      admitToCohort,
      decide,
      getSeatOffer,
      declineSeat,
      acceptBySeatLink,
      listCases,
      exportCases,
      countCases,
      getCase,
      downloadApplicationResume,
      getAdmissionRules,
      setAdmissionRules,
      setOpening,
    },
    forms: {
      listForms,
      getEditableForm,
      saveForm,
      discardFormDraft,
      getEmbedding,
      setEmbedding,
      countFormPages,
      getDropOff,
    },
    steps: {
      ...{ getPlan, savePlan, getCaseSteps, skipStep, unskipStep, overruleFinding, mailStatusLink },
      ...{ checkStepDocument, downloadStepDocument, setLastDay, recordAcceptance, downloadAgreement },
      ...{ addReviewer, removeReviewer, listOwnReviews, getReview, downloadReviewFile, scoreApplication },
    },
    applicants: {
      ...{ getStatus, confirmOnOwnPage, uploadStepDocument, acceptSeat, declineOnOwnPage, downloadOwnAgreement },
      ...{ listOwnApplications, createStatusLink },
    },
    drafts: { saveDraft, saveDraftFile, mailDraftLink, getLinkedDraft, resumeDraft },
    waitlist: {
      joinWaitlist,
      listWaitlist,
      exportWaitlist,
      setWaitlistHandled,
      deleteWaitlistEntry,
      announceReopening,
    },
    training: { moveEnrolment, takeBackMove },
  },
  jobs: [mailReopeningJob, remindApplicantJob, fillSeatsJob, nudgeJob, followPlanJob, tendReviewsJob, tendOfferJob],
  chores: [tendReserveLists, sweepDrafts, nudgeStalled, tendReviews, tendOffers],
  on: {
    async peopleChanged(scope, change) {
      await copyCases(scope, change);
      await offerFreeSeats(scope, change.cohortIds);
    },
    attemptSettled: seatIfDue,
    accountLeaving: (scope, { user }) => enqueue(scope, tendReviewsJob, user.id),
    assessmentAssigned: followAssessment,
    programmeAdded: giveForms,
    programmeDeleting: deleteForms,
    listEdited: checkConditions,
    fieldEdited: followFieldEdit,
    cohortChanging: followCohortChange,
    cohortDeleting: (scope, { cohortId }) => checkUnused(scope, decisions, cohortId),
  },
  answers: { filesInUse: filesOfApplications, programmesAsking, writtenTexts: textsOfAdmissions },
  errands: { "/confirm": confirmationErrand, "/seat": seatErrand, [STATUS_PAGE]: statusErrand },
  tables: ADMISSION_RULES,
} satisfies Feature;
