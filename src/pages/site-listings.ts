import { INTERNSHIPS } from "~/features/site/internships";
import type { VisitEvent } from "~/features/site/labels";

interface SiteListing {
  title: string;
  description: string;
  visit?: VisitEvent;
}

/** The pages that search engines should list, by canonical path. Articles speak for themselves; the rest ask not to be. */
export const SITE_LISTINGS: Record<string, SiteListing> = {
  "/": {
    title: "Train for your first job in tech",
    description: "Train in a small cohort, show employers the work you can do, and get your first job in tech.",
    visit: "landing_page_visited",
  },
  "/about": {
    title: "About",
    description: "Our mission, our values, and what and how you will learn.",
    visit: "visited_about_us",
  },
  "/veterans": {
    title: "Veterans",
    description: "Five steps from military service to a career in tech, with support at each.",
    visit: "visited_veterans_page",
  },
  "/university": {
    title: "University Partners",
    description: "Give your graduates a route into tech, and follow their progress.",
    visit: "visited_university_page",
  },
  "/corporate": {
    title: "Corporate Partners",
    description: "Hire entry-level developers and security analysts who are assessed, trained and graded.",
    visit: "visited_corporate_page",
  },
  "/resources": {
    title: "Resources",
    description: "Articles on learning, interviewing and starting a career in tech.",
    visit: "visited_resources_page",
  },
  "/outcomes": { title: "Outcomes", description: "Graduation, employment and pay by cohort, and how we count them." },
  "/careers": { title: "Careers", description: "Join our team as a virtual intern.", visit: "visited_careers_page" },
  ...Object.fromEntries(
    Object.values(INTERNSHIPS).map(({ path, name, summary }) => [path, { title: name, description: summary }]),
  ),
  "/future-cohorts": {
    title: "Apply",
    description: "Apply to the next cohort. It takes about ten minutes.",
    visit: "apply_now_button_clicked",
  },
  "/bc-referral-program": {
    title: "Apply as a bootcamp graduate",
    description: "Finished a bootcamp? Apply, take the assessment and meet employers.",
    visit: "apply_now_button_clicked",
  },
  "/application": { title: "Join the waitlist", description: "Hear from us when applications reopen." },
  "/exam-start": { title: "Take the assessment", description: "See where you stand, online, in about 45 minutes." },
  "/bc-exam-start": {
    title: "Take the assessment for bootcamp graduates",
    description: "Show what your bootcamp taught you, online, in about 45 minutes.",
  },
  "/privacy-policy": {
    title: "Privacy Policy",
    description: "What we keep about you, who sees it and what you can do about it.",
  },
  "/terms": { title: "Terms and Conditions", description: "The terms on which you use our website and programs." },
};
