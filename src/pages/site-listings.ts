import type { VisitEvent } from "~/features/site/labels";

interface SiteListing {
  title: string;
  description: string;
  visit?: VisitEvent;
}

/** Foothold's own pages that search engines should list, by canonical path. The school's pages, programs and articles speak for themselves; the rest ask not to be. */
export const SITE_LISTINGS: Record<string, SiteListing> = {
  "/resources": {
    title: "Resources",
    description: "Articles on learning, interviewing and starting a career in tech.",
    visit: "visited_resources_page",
  },
  "/outcomes": { title: "Outcomes", description: "Graduation, employment and pay by cohort, and how we count them." },
  "/future-cohorts": {
    title: "Apply",
    description: "Apply to the next cohort.",
    visit: "apply_now_button_clicked",
  },
  "/bc-referral-program": {
    title: "Apply as a bootcamp graduate",
    description: "Finished a bootcamp? Apply, take the assessment and meet employers.",
    visit: "apply_now_button_clicked",
  },
  "/application": { title: "Join the waitlist", description: "Hear from us when applications reopen." },
  "/exam-start": { title: "Take the assessment", description: "See where you stand, online." },
  "/bc-exam-start": {
    title: "Take the assessment for bootcamp graduates",
    description: "Show what your bootcamp taught you, online.",
  },
  "/privacy-policy": {
    title: "Privacy Policy",
    description: "What we keep about you, who sees it and what you can do about it.",
  },
  "/terms": { title: "Terms and Conditions", description: "The terms on which you use our website and programs." },
};
