export const ROLES = ["admin", "employer", "hr", "university", "student", "instructor"] as const;

export type Role = (typeof ROLES)[number];

export const ROLE_LABELS: Record<Role, string> = {
  admin: "Admin",
  employer: "Corporate",
  hr: "HR",
  university: "University",
  student: "Student",
  instructor: "Instructor",
};
