import { CREDENTIALS_PAGE } from "~/features/credentials/labels";
import type { OwnColumns } from "~/features/spreadsheets/columns";
import { labelOf, targetsWith } from "~/features/spreadsheets/columns";
import { CREDENTIAL_TARGETS, credentialLabel } from "~/features/spreadsheets/credential-columns";
import { PLACEMENT_TARGETS, placementLabel } from "~/features/spreadsheets/placement-columns";
import type { Option } from "~/ui/forms/fields";

/** What sets one import's screen apart from another's. */
export interface SheetKind {
  url: string;
  targets(own: OwnColumns): Option[];
  hints: Record<string, string>;
  result: { to: string; label: string };
}

export const CANDIDATE_SHEET: SheetKind = {
  url: "/api/v1/candidates/import/events",
  targets: (own) => targetsWith(own).map((target) => ({ value: target, label: labelOf(target, own.fields) })),
  hints: {
    "Every row": "email, or an outside id that is on record",
    "New people": "first, last",
    "About them": "course, phone, location, language, skills, institution, degree, graduated",
    Grades: "overall, or a column named after each skill",
    "A past cohort": "cohort, cohortStart, cohortEnd, status, leftOn, seeksWork",
    Consent: "showToEmployers, showToUniversity",
  },
  result: { to: "/admin_view_candidates", label: "See the candidates" },
};

export const PLACEMENT_SHEET: SheetKind = {
  url: "/api/v1/placements/import/events",
  targets: () => PLACEMENT_TARGETS.map((target) => ({ value: target, label: placementLabel(target) })),
  hints: {
    "Every row": "email",
    "A job": "employer, start date, employment type, in field (yes or no)",
    "If known": "job title, yearly base pay, evidence",
    "Paid by the hour": "hourly pay, weekly hours",
    "A job that is over": "end date, or never started (yes)",
    "No job yet": "still seeking (yes)",
  },
  result: { to: "/admin/reports/outcomes", label: "See the outcomes" },
};

export const CREDENTIAL_SHEET: SheetKind = {
  url: "/api/v1/credentials/import/events",
  targets: () => CREDENTIAL_TARGETS.map((target) => ({ value: target, label: credentialLabel(target) })),
  hints: {
    "Every row": "email, credential, earned on",
    "If known": "issued by, valid until, proof link, skills",
    "If you have checked it": "confirmed (yes)",
  },
  result: { to: CREDENTIALS_PAGE, label: "See the credentials" },
};
