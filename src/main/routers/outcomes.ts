import { answerFollowUp, getFollowUp } from "~/features/placements/server/follow-up-replies";
import {
  getFollowUpSetting,
  noteAnswer,
  saveFollowUpSetting,
  sendFollowUp,
} from "~/features/placements/server/follow-ups";
import { addJob, correctJob, deleteJob, endJob, getEmployment, reinstateJob } from "~/features/placements/server/jobs";
import { exportEntranceTest, getEntranceTest } from "~/features/reports/server/entrance/report";
import { exportFairness, getFairness } from "~/features/reports/server/fairness/report";
import { getFilterChoices } from "~/features/reports/server/filters";
import { exportFunnel, getFunnel } from "~/features/reports/server/funnel";
import { exportOutcomePeople, listOutcomePeople } from "~/features/reports/server/outcomes/people";
import {
  listPublishedOutcomes,
  publishOutcomes,
  withdrawOutcomes,
} from "~/features/reports/server/outcomes/publishing";
import { exportOutcomes, getOutcomes } from "~/features/reports/server/outcomes/report";
import { exportSkillGaps, getSkillGaps } from "~/features/reports/server/skill-gaps/report";
import { importPlacements, importPlacementsWithProgress } from "~/features/spreadsheets/server/import";

export const outcomesRouter = {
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
  employment: {
    getEmployment,
    addJob,
    correctJob,
    endJob,
    reinstateJob,
    deleteJob,
    importPlacements,
    importPlacementsWithProgress,
    getFollowUp,
    answerFollowUp,
    sendFollowUp,
    noteAnswer,
    getFollowUpSetting,
    saveFollowUpSetting,
  },
};
