import { checkUnused } from "~/features/training/server/cohorts";
import type { Feature } from "~/platform/server/feature";
import { filesOfApplications } from "./application-files";
import {
  confirmApplication,
  confirmationErrand,
  getApplicationToConfirm,
  submitApplication,
  submitBootcampApplication,
} from "./applications";
import { seatIfDue } from "./automatic-seats";
import { copyCases, followAssessment } from "./cases";
import { admitToCohort, decide } from "./decisions";
import { declineSeat, getSeatOffer, seatErrand } from "./declining";
import { getLinkedDraft, mailDraftLink, resumeDraft, saveDraft, saveDraftFile, sweepDrafts } from "./drafts";
import { discardFormDraft, getEditableForm, getEmbedding, saveForm, setEmbedding } from "./form-editing";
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
import { countCases, downloadApplicationResume, exportCases, getCase, listCases } from "./queue";
import { remindApplicantJob } from "./reminders";
import { fillSeatsJob, followCohortChange, offerFreeSeats, tendReserveLists } from "./reserve-list";
import { getAdmissionRules, setAdmissionRules, setOpening } from "./rules";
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
      listCases,
      exportCases,
      countCases,
      getCase,
      downloadApplicationResume,
      getAdmissionRules,
      setAdmissionRules,
      setOpening,
    },
    forms: { listForms, getEditableForm, saveForm, discardFormDraft, getEmbedding, setEmbedding },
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
  jobs: [mailReopeningJob, remindApplicantJob, fillSeatsJob],
  chores: [tendReserveLists, sweepDrafts],
  on: {
    async peopleChanged(scope, change) {
      await copyCases(scope, change);
      await offerFreeSeats(scope, change.cohortIds);
    },
    attemptSettled: seatIfDue,
    assessmentAssigned: followAssessment,
    programmeAdded: giveForms,
    programmeDeleting: deleteForms,
    listEdited: checkConditions,
    fieldEdited: followFieldEdit,
    cohortChanging: followCohortChange,
    cohortDeleting: (scope, { cohortId }) => checkUnused(scope, decisions, cohortId),
  },
  answers: { filesInUse: filesOfApplications, programmesAsking, writtenTexts: textsOfAdmissions },
  errands: { "/confirm": confirmationErrand, "/seat": seatErrand },
  tables: ADMISSION_RULES,
} satisfies Feature;
