import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

export const VISIT_EVENTS = {
  landing_page_visited: "Home",
  visited_about_us: "About",
  visited_veterans_page: "Veterans",
  visited_university_page: "University Partners",
  visited_corporate_page: "Corporate Partners",
  visited_resources_page: "Resources",
  visited_careers_page: "Careers",
  apply_now_button_clicked: "Application opened",
  submit_application_clicked: "Application submitted",
} as const;

export type VisitEvent = keyof typeof VISIT_EVENTS;

export const LEGAL_TEXTS = worded({ privacy: msg`Privacy Policy`, terms: msg`Terms and Conditions` });

export type LegalKind = keyof typeof LEGAL_TEXTS;

export const ARTICLE_STATES = { published: "Published", draft: "Draft" } as const;

/** The pages whose visits are counted, where the school has them. */
export const PAGE_VISITS: Record<string, VisitEvent> = {
  "/": "landing_page_visited",
  "/about": "visited_about_us",
  "/veterans": "visited_veterans_page",
  "/university": "visited_university_page",
  "/corporate": "visited_corporate_page",
  "/careers": "visited_careers_page",
};
