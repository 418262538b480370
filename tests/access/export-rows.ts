import { adminOnly, COMPANIES, EMPLOYERS, type Row } from "./cast";

export const EXPORT_ROWS: Record<string, Row> = {
  "accounts.exportPartners": adminOnly(),
  "accounts.exportTeam": { allowed: ["admin", ...EMPLOYERS] },
  "admissions.exportCases": adminOnly(),
  "reviews.exportAttempts": adminOnly(),
  "interviews.exportInterviews": { allowed: ["admin", ...COMPANIES, "student", "otherStudent"] },
  "talent.exportRequirements": { allowed: COMPANIES },
  "site.exportArticles": adminOnly(),
};
