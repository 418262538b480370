import { approveInquiry, getHoldPolicy, setHoldPolicy } from "~/features/interviews/server/approvals";
import {
  bookSlot,
  createBookingLink,
  declineBooking,
  downloadBooking,
  getBooking,
} from "~/features/interviews/server/bookings";
import { chooseCalendar, getCalendarChoice } from "~/features/interviews/server/calendars/choice";
import { cancelInterview } from "~/features/interviews/server/cancellations";
import {
  getFeedback,
  recordNoShow,
  saveFeedbackDraft,
  settleDecision,
  submitFeedback,
} from "~/features/interviews/server/feedback";
import { arrangeInquiry, getInquiryOptions, sendInquiry } from "~/features/interviews/server/inquiries";
import {
  downloadInvitation,
  exportInterviews,
  getInterview,
  listInterviews,
} from "~/features/interviews/server/interviews";
import { changePanel, getSchedule, offerNewTimes, setInterviewTime } from "~/features/interviews/server/rescheduling";

export const interviewsRouter = {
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
    getCalendarChoice,
    chooseCalendar,
  },
};
