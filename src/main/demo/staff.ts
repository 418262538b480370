import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import type { DemoSchool } from "./school";

const COLLEAGUES = [
  ["admissions", "Noor", "Halvorsen", "Admissions Lead"],
  ["coach", "Marcus", "Oyelaran", "Student and Career Coach"],
  ["finance", "Petra", "Lindqvist", "Bookkeeper"],
  ["partnerships", "Joaquin", "Esterhazy", "Employer Partnerships"],
  ["viewer", "Ruth", "Abernathy", "Board Member"],
] as const;

export function addStaff(school: DemoSchool): void {
  for (const [code, first, last, title] of COLLEAGUES)
    school.addAccount({ first, last, title, email: DEMO_ACCOUNTS[code], role: "staff", roleCodes: [code] });
}
