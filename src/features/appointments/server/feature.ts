import type { Feature } from "~/platform/server/feature";
import { enqueue } from "~/platform/server/jobs/job";
import { getAppointment, listAppointments, markAppointment } from "./appointments";
import { bookInterview, cancelBooking, downloadMeeting, getMeetingChoices, takePlace } from "./bookings";
import { appointmentsOf } from "./calendar-events";
import { appointmentNoticeJob } from "./changes";
import { followCases, stepMeetings, tendHosts, tendHostsJob } from "./following";
import { getOwnHours, publishHours } from "./hours";
import { canBook } from "./openings";
import { cancelSession, listSessions, saveSession } from "./sessions";
import { APPOINTMENT_RULES } from "./table-rules";
export const appointmentsFeature = {
  procedures: {
    appointments: {
      getOwnHours,
      publishHours,
      listSessions,
      saveSession,
      cancelSession,
      listAppointments,
      getAppointment,
      markAppointment,
    },
    applicants: { getMeetingChoices, bookInterview, takePlace, cancelBooking, downloadMeeting },
  },
  jobs: [appointmentNoticeJob, tendHostsJob],
  chores: [tendHosts],
  on: { peopleChanged: followCases, accountLeaving: (scope, { user }) => enqueue(scope, tendHostsJob, user.id) },
  answers: { meetings: appointmentsOf, stepMeetings, canBook },
  tables: APPOINTMENT_RULES,
} satisfies Feature;
