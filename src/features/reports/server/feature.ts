import type { Feature } from "~/platform/server/feature";
import { rulesFor } from "~/platform/server/table-rules";
import { exportEntranceTest, getEntranceTest } from "./entrance/report";
import { listFailedJobs, retryFailedJobs } from "./failed-jobs";
import { closeFairnessBatches } from "./fairness/batches";
import { exportFairness, getFairness } from "./fairness/report";
import { getFilterChoices } from "./filters";
import { dismissFirstSteps, getFirstSteps } from "./first-steps";
import { exportFunnel, getFunnel } from "./funnel";
import { getHistory } from "./history";
import { getMakeUp } from "./make-up";
import { exportOutcomePeople, listOutcomePeople } from "./outcomes/people";
import { listPublishedOutcomes, publishOutcomes, withdrawOutcomes } from "./outcomes/publishing";
import { exportOutcomes, getOutcomes } from "./outcomes/report";
import { countInbox, getOverview } from "./overview";
import { exportSkillGaps, getSkillGaps } from "./skill-gaps/report";
import { getStanding } from "./standing";
import * as tables from "./tables";
import { tryPassMark, tryRule } from "./trials";

export const reportsFeature = {
  procedures: {
    trials: { tryRule, tryPassMark },
    reportFrame: { getFilterChoices },
    funnel: { getFunnel, exportFunnel },
    fairness: { getFairness, exportFairness },
    entranceTest: { getEntranceTest, exportEntranceTest },
    skillGaps: { getSkillGaps, exportSkillGaps },
    outcomes: {
      getOutcomes,
      exportOutcomes,
      listOutcomePeople,
      exportOutcomePeople,
      publishOutcomes,
      withdrawOutcomes,
      listPublishedOutcomes,
    },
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
  },
  chores: [closeFairnessBatches],
  tables: rulesFor(tables, {
    fairnessBatches: { aboutNobody: "flags on groups, without counts" },
    publishedOutcomes: { aboutNobody: "a cohort's totals, as they were published" },
  }),
} satisfies Feature;
