import { listFailedJobs, retryFailedJobs } from "~/features/reports/server/failed-jobs";
import { dismissFirstSteps, getFirstSteps } from "~/features/reports/server/first-steps";
import { getHistory } from "~/features/reports/server/history/history";
import { getMakeUp } from "~/features/reports/server/make-up";
import { countInbox, getOverview } from "~/features/reports/server/overview";
import { getStanding } from "~/features/reports/server/standing";

export const reportsRouter = {
  reports: {
    countInbox,
    getOverview,
    getMakeUp,
    getStanding,
    getHistory,
    listFailedJobs,
    retryFailedJobs,
    getFirstSteps,
    dismissFirstSteps,
  },
};
