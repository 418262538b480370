import { sweepSessions } from "~/features/accounts/server/actor";
import { confirmInvitedAddress } from "~/features/candidates/server/record";
import type { EventHandlers } from "~/platform/server/events";
import { discardOrphanJob } from "~/platform/server/files/stored-files";
import type { JobList } from "~/platform/server/jobs/worker";
import { sweepLinks } from "~/platform/server/links";
import { deliverMailJob } from "~/platform/server/mail/outbox";
import { sweepRateLimits } from "~/platform/server/rate-limit";

export const JOB_LIST: JobList = {
  jobs: [deliverMailJob, discardOrphanJob],
  hourly: [sweepRateLimits, sweepLinks, sweepSessions],
};

export const EVENT_HANDLERS: EventHandlers = {
  invitationAccepted: [confirmInvitedAddress],
};
