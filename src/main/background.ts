import { sweepSessions } from "~/features/accounts/server/actor";
import { revokeKeysOf } from "~/features/accounts/server/api-keys";
import { sweepRegistrations } from "~/features/accounts/server/registrations";
import { followEnrolment } from "~/features/admissions/server/cases";
import { remindApplicantJob } from "~/features/admissions/server/reminders";
import { fillSeatsJob, offerFreeSeats } from "~/features/admissions/server/seats";
import { mailReopeningJob } from "~/features/admissions/server/waitlist";
import { closeAttemptJob } from "~/features/assessments/server/clock";
import { markCodeJob } from "~/features/assessments/server/results";
import { confirmProvenAddress, copyAccountEdit, copyAddressChange } from "~/features/candidates/server/account-sync";
import { closeCalendars } from "~/features/interviews/server/calendars/connections";
import { pollCalendarJob, syncCalendarJob, watchCalendars } from "~/features/interviews/server/calendars/sync";
import { cancelOnWithdrawal } from "~/features/interviews/server/cancellations";
import { interviewNoticeJob } from "~/features/interviews/server/notices";
import { checkPaymentJob, reconcilePayments } from "~/features/payments/server/reconciliation";
import { readRefundsJob, sendRefundJob } from "~/features/payments/server/refund-sync";
import { sendDueFollowUps } from "~/features/placements/server/follow-ups";
import { sweepClosedOffers } from "~/features/placements/server/lapses";
import { followOwnAddressChange } from "~/features/privacy/server/address-trail";
import { sweepPrivacyVisits } from "~/features/privacy/server/privacy-links";
import {
  expirePeopleJob,
  expirePersonJob,
  expireRowsJob,
  startRetention,
} from "~/features/privacy/server/retention-jobs";
import { sweepImages } from "~/features/site/server/images";
import { inviteImportedJob } from "~/features/spreadsheets/server/invitations";
import { freezeCohortTotals } from "~/features/talent/server/freeze-totals";
import { moodlePullJob, requestMoodlePull } from "~/features/training/server/moodle/pull";
import { moodleSyncJob, syncUserWithMoodle, syncWithMoodle } from "~/features/training/server/moodle/sync";
import type { EventHandlers } from "~/platform/server/events";
import { discardOrphanJob } from "~/platform/server/files/stored-files";
import type { JobList } from "~/platform/server/jobs/worker";
import { sweepLinks } from "~/platform/server/links";
import { deliverMailJob, sweepTracelessMail } from "~/platform/server/mail/outbox";
import { sweepRateLimits } from "~/platform/server/rate-limit";

export const JOB_LIST: JobList = {
  jobs: [
    deliverMailJob,
    discardOrphanJob,
    expirePeopleJob,
    expirePersonJob,
    expireRowsJob,
    mailReopeningJob,
    remindApplicantJob,
    fillSeatsJob,
    closeAttemptJob,
    markCodeJob,
    inviteImportedJob,
    checkPaymentJob,
    sendRefundJob,
    readRefundsJob,
    interviewNoticeJob,
    moodleSyncJob,
    moodlePullJob,
    syncCalendarJob,
    pollCalendarJob,
  ],
  hourly: [
    sweepRateLimits,
    sweepLinks,
    sweepPrivacyVisits,
    sweepTracelessMail,
    startRetention,
    sweepSessions,
    sweepRegistrations,
    sweepImages,
    requestMoodlePull,
    watchCalendars,
    freezeCohortTotals,
    sendDueFollowUps,
    sweepClosedOffers,
    reconcilePayments,
  ],
};

export const EVENT_HANDLERS: EventHandlers = {
  addressProven: [confirmProvenAddress, syncUserWithMoodle],
  accountEdited: [copyAccountEdit, syncUserWithMoodle],
  addressChanged: [followOwnAddressChange, copyAddressChange, syncUserWithMoodle],
  accountDeactivated: [revokeKeysOf, closeCalendars],
  cohortEdited: [offerFreeSeats],
  enrolmentChanged: [
    followEnrolment,
    offerFreeSeats,
    cancelOnWithdrawal,
    (scope, { candidateId }) => syncWithMoodle(scope, [candidateId]),
  ],
};
