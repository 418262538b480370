import { os } from "@orpc/server";
import { acceptInvitation, getInvitation, resendInvitation } from "~/features/accounts/server/invitations";
import { addPartner, listOrganizations, listPartners } from "~/features/accounts/server/partners";
import { getSession, signIn, signOut } from "~/features/accounts/server/sessions";
import { checkSetupLink, completeSetup } from "~/features/accounts/server/setup";
import {
  confirmApplication,
  getApplicationToConfirm,
  submitApplication,
} from "~/features/admissions/server/applications";
import { admitToCohort } from "~/features/admissions/server/decisions";
import { saveAnswer, submitAttempt } from "~/features/assessments/server/answers";
import { getAttempt, getCurrentAttempt, startAttempt } from "~/features/assessments/server/attempts";
import { disownAttempt, getLinkedAttempt, resumeAttempt } from "~/features/assessments/server/resume-links";
import { listAssessments } from "~/features/assessments/server/versions";
import { listCandidates } from "~/features/candidates/server/list";
import { downloadPhoto, downloadResume, getProfile } from "~/features/candidates/server/profile";
import { setAvailability, setConsent } from "~/features/candidates/server/visibility";
import { bookSlot, createBookingLink, getBooking } from "~/features/interviews/server/bookings";
import { chooseCalendar, getCalendarChoice } from "~/features/interviews/server/calendars";
import { getFeedback, submitFeedback } from "~/features/interviews/server/feedback";
import { sendInquiry } from "~/features/interviews/server/inquiries";
import { getInterview, listInterviews } from "~/features/interviews/server/interviews";
import { eraseCandidate } from "~/features/privacy/server/erasure";
import { getHistory } from "~/features/reports/server/history/history";
import { getOverview } from "~/features/reports/server/overview";
import { getStanding } from "~/features/reports/server/standing";
import { addRequirement, deleteRequirement, listRequirements } from "~/features/talent/server/requirements";
import { setSaved } from "~/features/talent/server/saved-candidates";
import { createCohort, listCohorts } from "~/features/training/server/cohorts";
import { saveGrades } from "~/features/training/server/grades";
import { listProgrammes } from "~/features/training/server/programmes";
import { listAuditLog } from "~/platform/server/audit-log";
import type { RequestScope } from "~/platform/server/context";
import { listMailbox } from "~/platform/server/mail/mailbox";
import { getSchool } from "~/platform/server/school";

const base = os.$context<RequestScope>();

/** Every use case. Pages call it in process; over HTTP it is the OpenAPI API. */
export const apiRouter = {
  ...base.prefix("/api/auth").router({ auth: { signIn, signOut, getSession } }),
  ...base.prefix("/api/v1").router({
    school: { getSchool, listMailbox, listAuditLog },
    accounts: {
      checkSetupLink,
      completeSetup,
      getInvitation,
      acceptInvitation,
      resendInvitation,
      addPartner,
      listPartners,
      listOrganizations,
    },
    candidates: { listCandidates, getProfile, downloadResume, downloadPhoto, setAvailability, setConsent },
    training: { listProgrammes, listCohorts, createCohort, saveGrades },
    admissions: { submitApplication, getApplicationToConfirm, confirmApplication, admitToCohort },
    assessments: {
      listAssessments,
      startAttempt,
      getAttempt,
      getCurrentAttempt,
      saveAnswer,
      submitAttempt,
      getLinkedAttempt,
      resumeAttempt,
      disownAttempt,
    },
    talent: { setSaved, listRequirements, addRequirement, deleteRequirement },
    interviews: {
      sendInquiry,
      getBooking,
      bookSlot,
      createBookingLink,
      listInterviews,
      getInterview,
      getFeedback,
      submitFeedback,
      getCalendarChoice,
      chooseCalendar,
    },
    reports: { getOverview, getStanding, getHistory },
    privacy: { eraseCandidate },
  }),
};
