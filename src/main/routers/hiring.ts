import { bookSlot, createBookingLink, getBooking } from "~/features/interviews/server/bookings";
import { chooseCalendar, getCalendarChoice } from "~/features/interviews/server/calendars";
import { getFeedback, submitFeedback } from "~/features/interviews/server/feedback";
import { sendInquiry } from "~/features/interviews/server/inquiries";
import { exportInterviews, getInterview, listInterviews } from "~/features/interviews/server/interviews";
import {
  addRequirement,
  deleteRequirement,
  exportRequirements,
  listRequirements,
} from "~/features/talent/server/requirements";
import { setSaved } from "~/features/talent/server/saved-candidates";

export const hiringRouter = {
  talent: { setSaved, listRequirements, exportRequirements, addRequirement, deleteRequirement },
  interviews: {
    sendInquiry,
    getBooking,
    bookSlot,
    createBookingLink,
    listInterviews,
    exportInterviews,
    getInterview,
    getFeedback,
    submitFeedback,
    getCalendarChoice,
    chooseCalendar,
  },
};
