export const PARTNER_KINDS = { company: "Company", university: "University" } as const;

export const COMPANIES = { to: "/admin/partners", label: "Organizations" };
