/** Public pages whose shipped text makes promises that not every school keeps. */
export const OPTIONAL_PAGES = {
  about: "About: a mission, values and a typical week",
  veterans: "Veterans: coaching and support for them",
  careers: "Careers: two internships at the school",
} as const;

export type OptionalPage = keyof typeof OPTIONAL_PAGES;
