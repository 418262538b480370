import { getFilterChoices } from "~/features/reports/server/filters";
import { exportFunnel, getFunnel } from "~/features/reports/server/funnel";

export const outcomesRouter = {
  reportFrame: { getFilterChoices },
  funnel: { getFunnel, exportFunnel },
};
