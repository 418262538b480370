import { accountsFeature } from "~/features/accounts/server/feature";
import { admissionsFeature } from "~/features/admissions/server/feature";
import { appointmentsFeature } from "~/features/appointments/server/feature";
import { assessmentsFeature } from "~/features/assessments/server/feature";
import { calendarsFeature } from "~/features/calendars/server/feature";
import { candidatesFeature } from "~/features/candidates/server/feature";
import { certificatesFeature } from "~/features/certificates/server/feature";
import { coachingFeature } from "~/features/coaching/server/feature";
import { credentialsFeature } from "~/features/credentials/server/feature";
import { deskFeature } from "~/features/desk/server/feature";
import { doctorFeature } from "~/features/doctor/server/feature";
import { fundersFeature } from "~/features/funders/server/feature";
import { inboxFeature } from "~/features/inbox/server/feature";
import { interviewsFeature } from "~/features/interviews/server/feature";
import { messagesFeature } from "~/features/messages/server/feature";
import { moodleFeature } from "~/features/moodle/server/feature";
import { openingsFeature } from "~/features/openings/server/feature";
import { partnersFeature } from "~/features/partners/server/feature";
import { paymentsFeature } from "~/features/payments/server/feature";
import { placementsFeature } from "~/features/placements/server/feature";
import { privacyFeature } from "~/features/privacy/server/feature";
import { recordsFeature } from "~/features/records/server/feature";
import { reportsFeature } from "~/features/reports/server/feature";
import { roomFeature } from "~/features/room/server/feature";
import { schoolFeature } from "~/features/school/server/feature";
import { searchFeature } from "~/features/search/server/feature";
import { siteFeature } from "~/features/site/server/feature";
import { spreadsheetsFeature } from "~/features/spreadsheets/server/feature";
import { talentFeature } from "~/features/talent/server/feature";
import { trainingFeature } from "~/features/training/server/feature";
import { webhooksFeature } from "~/features/webhooks/server/feature";
import { wiringFeature } from "./wiring";

/** Each may import only those before it, which `npm run lint` reads from here. Events reach them in this order. */
export const FEATURES = [
  accountsFeature,
  schoolFeature,
  siteFeature,
  inboxFeature,
  candidatesFeature,
  trainingFeature,
  assessmentsFeature,
  admissionsFeature,
  paymentsFeature,
  calendarsFeature,
  credentialsFeature,
  talentFeature,
  interviewsFeature,
  appointmentsFeature,
  roomFeature,
  placementsFeature,
  openingsFeature,
  certificatesFeature,
  moodleFeature,
  reportsFeature,
  deskFeature,
  coachingFeature,
  spreadsheetsFeature,
  partnersFeature,
  privacyFeature,
  recordsFeature,
  messagesFeature,
  fundersFeature,
  webhooksFeature,
  doctorFeature,
  searchFeature,
  wiringFeature,
] as const;
