import type { Feature } from "~/platform/server/feature";
import { approveInquiry, getHoldPolicy, setHoldPolicy } from "./approvals";
import { bookingErrand } from "./booking-links";
import { bookSlot, createBookingLink, declineBooking, downloadBooking, getBooking } from "./bookings";
import { meetingsOf } from "./calendar-event";
import { cancelInterview } from "./cancellations";
import { getFeedback, recordNoShow, saveFeedbackDraft, settleDecision, submitFeedback } from "./feedback";
import { cancelOnWithdrawal, followProcesses } from "./following";
import { arrangeInquiry, getInquiryOptions, sendInquiry } from "./inquiries";
import { downloadInvitation, exportInterviews, getInterview, listInterviews } from "./interviews";
import { interviewNoticeJob } from "./notices";
import { changePanel, getSchedule, offerNewTimes, setInterviewTime } from "./rescheduling";
import { adoptOrphanedRounds, passOnWork, workAtCompany } from "./succession";
import { INTERVIEW_RULES } from "./table-rules";

export const interviewsFeature = {
  procedures: {
    interviews: {
      sendInquiry,
      getBooking,
      bookSlot,
      createBookingLink,
      listInterviews,
      exportInterviews,
      getInterview,
      arrangeInquiry,
      getInquiryOptions,
      approveInquiry,
      getHoldPolicy,
      setHoldPolicy,
      declineBooking,
      downloadBooking,
      downloadInvitation,
      getSchedule,
      setInterviewTime,
      offerNewTimes,
      changePanel,
      cancelInterview,
      getFeedback,
      submitFeedback,
      saveFeedbackDraft,
      settleDecision,
      recordNoShow,
    },
  },
  jobs: [interviewNoticeJob],
  chores: [adoptOrphanedRounds],
  on: {
    peopleChanged: followProcesses,
    studentsWithdrew: cancelOnWithdrawal,
    accountLeaving: passOnWork,
  },
  answers: { meetings: meetingsOf, unfinishedWork: workAtCompany },
  errands: { "/book": bookingErrand },
  tables: INTERVIEW_RULES,
} satisfies Feature;
