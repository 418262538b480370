import { checkUnused } from "~/features/training/server/cohorts";
import type { Feature } from "~/platform/server/feature";
import {
  confirmApplication,
  confirmationErrand,
  filesOfApplications,
  getApplicationToConfirm,
  submitApplication,
  submitBootcampApplication,
} from "./applications";
import { seatIfDue } from "./automatic-seats";
import { copyCases } from "./cases";
import { admitToCohort, decide } from "./decisions";
import { declineSeat, getSeatOffer, seatErrand } from "./declining";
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
  chores: [tendReserveLists],
  on: {
    async peopleChanged(scope, change) {
      await copyCases(scope, change);
      await offerFreeSeats(scope, change.cohortIds);
    },
    attemptSettled: seatIfDue,
    cohortChanging: followCohortChange,
    cohortDeleting: (scope, { cohortId }) => checkUnused(scope, decisions, cohortId),
  },
  answers: { filesInUse: filesOfApplications },
  errands: { "/confirm": confirmationErrand, "/seat": seatErrand },
  tables: ADMISSION_RULES,
} satisfies Feature;
