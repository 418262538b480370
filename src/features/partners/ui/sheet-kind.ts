import { CONTACT_TARGETS, contactLabel } from "~/features/partners/columns";
import { COMPANIES } from "~/features/partners/labels";
import type { SheetKind } from "~/features/spreadsheets/ui/sheet-kinds";
export const PARTNER_SHEET: SheetKind = {
  url: "/api/v1/organizations/import/events",
  targets: () => CONTACT_TARGETS.map((target) => ({ value: target, label: contactLabel(target) })),
  hints: {
    "Every row": "organization",
    "About it": "type (company or university), website, owner",
    "A contact": "first name and last name, or full name",
    "If known": "email, job title, phone",
  },
  result: { to: COMPANIES.to, label: "See the partners" },
};
