export const DEMO_PASSWORD = "Climb-Higher-27";

export const DEMO_ACCOUNTS = {
  admin: "admin@example.com",
  employer: "employer@example.com",
  hr: "hr@example.com",
  rival: "rival@example.com",
  university: "university@example.com",
  instructor: "instructor@example.com",
  admissions: "admissions@example.com",
  coach: "coach@example.com",
  finance: "finance@example.com",
  partnerships: "partnerships@example.com",
  viewer: "viewer@example.com",
  student: "student@example.com",
  inTerm: "in-term@example.com",
  beforeTerm: "before-term@example.com",
} as const;
