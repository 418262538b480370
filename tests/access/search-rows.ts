import { adminOnly, type Row } from "./cast";

export const SEARCH_ROWS: Record<string, Row> = {
  "search.searchSchool": adminOnly(),
  "reports.getFirstSteps": adminOnly(),
  "reports.dismissFirstSteps": adminOnly(),
};
