import { adminOnly, type Row } from "./cast";

export const OUTCOME_ROWS: Record<string, Row> = {
  "reportFrame.getFilterChoices": adminOnly(),
  "funnel.getFunnel": adminOnly(),
  "funnel.exportFunnel": adminOnly(),
};
