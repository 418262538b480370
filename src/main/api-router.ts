import { os } from "@orpc/server";
import {
  cancelAddressChange,
  confirmAddressChange,
  getAddressChange,
} from "~/features/accounts/server/address-changes";
import { setActive } from "~/features/accounts/server/deactivation";
import { acceptInvitation, getInvitation, resendInvitation } from "~/features/accounts/server/invitations";
import { addPartner, inviteTeamMember, listPartners, listTeam } from "~/features/accounts/server/members";
import {
  decideOnOrganization,
  listOrganizations,
  listWaitingOrganizations,
} from "~/features/accounts/server/organizations";
import { downloadUserPhoto, editAccount, getAccount } from "~/features/accounts/server/own-account";
import {
  changePassword,
  getPasswordReset,
  requestPasswordReset,
  resetPassword,
} from "~/features/accounts/server/password-changes";
import { activateRegistration, getRegistration, register } from "~/features/accounts/server/registrations";
import { getIdleState, getSession, reportActivity, signIn, signOut } from "~/features/accounts/server/sessions";
import { checkSetupLink, completeSetup } from "~/features/accounts/server/setup";
import {
  disableTwoStep,
  enableTwoStep,
  renewRecoveryCodes,
  resetTwoStep,
  setTwoStepPolicy,
  startTwoStepSetup,
} from "~/features/accounts/server/two-step";
import {
  confirmApplication,
  getApplicationToConfirm,
  submitApplication,
  submitBootcampApplication,
} from "~/features/admissions/server/applications";
import { admitToCohort, decide } from "~/features/admissions/server/decisions";
import { declineSeat, getSeatOffer } from "~/features/admissions/server/declining";
import { countCases, downloadApplicationResume, getCase, listCases } from "~/features/admissions/server/queue";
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
import { deleteQuestion, saveQuestion, setRules } from "~/features/assessments/server/editing";
import { disownAttempt, getLinkedAttempt, resumeAttempt } from "~/features/assessments/server/resume-links";
import {
  grantRetake,
  listAttempts,
  rerunTests,
  reviewAttempt,
  scoreByHand,
} from "~/features/assessments/server/reviews";
import { listAssessments } from "~/features/assessments/server/versions";
import { listCandidates } from "~/features/candidates/server/list";
import { downloadPhoto, downloadResume, getProfile } from "~/features/candidates/server/profile";
import { setAvailability, setConsent } from "~/features/candidates/server/visibility";
import {
  applyForInternship,
  deleteInternshipApplication,
  downloadInternshipResume,
  exportInternshipApplications,
  listInternshipApplications,
  setInternshipHandled,
} from "~/features/inbox/server/internships";
import {
  askForHelp,
  deleteMessage,
  exportMessages,
  listMessages,
  sendMessage,
  setMessageHandled,
} from "~/features/inbox/server/messages";
import { bookSlot, createBookingLink, getBooking } from "~/features/interviews/server/bookings";
import { chooseCalendar, getCalendarChoice } from "~/features/interviews/server/calendars";
import { getFeedback, submitFeedback } from "~/features/interviews/server/feedback";
import { sendInquiry } from "~/features/interviews/server/inquiries";
import { getInterview, listInterviews } from "~/features/interviews/server/interviews";
import { eraseCandidate } from "~/features/privacy/server/erasure";
import { listFailedJobs, retryFailedJobs } from "~/features/reports/server/failed-jobs";
import { getHistory } from "~/features/reports/server/history/history";
import { countInbox, getOverview } from "~/features/reports/server/overview";
import { getStanding } from "~/features/reports/server/standing";
import { deleteArticle, saveArticle } from "~/features/site/server/article-editing";
import { getArticle, listArticles, listOwnArticles } from "~/features/site/server/articles";
import {
  deleteEmployerLogo,
  deleteTestimonial,
  getEndorsements,
  saveEmployerLogo,
  saveTestimonial,
} from "~/features/site/server/endorsements";
import { downloadImage, uploadImage } from "~/features/site/server/images";
import { getLegalText, restoreLegalTemplate, saveLegalText } from "~/features/site/server/legal-texts";
import { downloadShareImage } from "~/features/site/server/share-image";
import { saveSiteSettings } from "~/features/site/server/site-settings";
import { countVisit, getVisits } from "~/features/site/server/visits";
import { exportCandidates } from "~/features/spreadsheets/server/export";
import { importCandidates, importWithProgress } from "~/features/spreadsheets/server/import";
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
  ...base.prefix("/api/auth").router({ auth: { signIn, signOut, getSession, getIdleState, reportActivity } }),
  ...base.prefix("/api/v1").router({
    school: { getSchool, listMailbox, listAuditLog },
    accounts: {
      setActive,
      getInvitation,
      acceptInvitation,
      resendInvitation,
      addPartner,
      listPartners,
      listTeam,
      inviteTeamMember,
      listOrganizations,
      listWaitingOrganizations,
      decideOnOrganization,
      register,
      getRegistration,
      activateRegistration,
      checkSetupLink,
      completeSetup,
    },
    ownAccount: {
      getAddressChange,
      confirmAddressChange,
      cancelAddressChange,
      getAccount,
      editAccount,
      downloadUserPhoto,
    },
    passwords: { requestPasswordReset, getPasswordReset, resetPassword, changePassword },
    twoStep: { startTwoStepSetup, enableTwoStep, renewRecoveryCodes, disableTwoStep, resetTwoStep, setTwoStepPolicy },
    site: {
      saveArticle,
      deleteArticle,
      listArticles,
      listOwnArticles,
      getArticle,
      getEndorsements,
      saveTestimonial,
      deleteTestimonial,
      saveEmployerLogo,
      deleteEmployerLogo,
      uploadImage,
      downloadImage,
      getLegalText,
      saveLegalText,
      restoreLegalTemplate,
      downloadShareImage,
      saveSiteSettings,
      countVisit,
      getVisits,
    },
    inbox: {
      applyForInternship,
      listInternshipApplications,
      exportInternshipApplications,
      downloadInternshipResume,
      setInternshipHandled,
      deleteInternshipApplication,
      sendMessage,
      askForHelp,
      listMessages,
      exportMessages,
      setMessageHandled,
      deleteMessage,
    },
    candidates: { listCandidates, getProfile, downloadResume, downloadPhoto, setAvailability, setConsent },
    training: { listProgrammes, listCohorts, createCohort, saveGrades },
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
    bank: { getBank, getAssessment, tryTask, assignAssessments, setRules, saveQuestion, deleteQuestion },
    reviews: { getExtraTime, setExtraTime, listAttempts, reviewAttempt, scoreByHand, rerunTests, grantRetake },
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
    reports: { countInbox, getOverview, getStanding, getHistory, listFailedJobs, retryFailedJobs },
    spreadsheets: { importCandidates, importWithProgress, exportCandidates },
    privacy: { eraseCandidate },
  }),
};
