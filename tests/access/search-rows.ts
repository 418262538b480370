import { adminOnly, type Row, STAFF } from "./cast";

export const SEARCH_ROWS: Record<string, Row> = {
  "search.searchSchool": { allowed: STAFF, input: () => ({ q: "Okafor" }) },
  "reports.getFirstSteps": adminOnly(),
  "reports.dismissFirstSteps": adminOnly(),
};
