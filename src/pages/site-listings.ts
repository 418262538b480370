import type { VisitEvent } from "~/features/site/labels";
import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

interface SiteListing {
  title: string;
  description: string;
  visit?: VisitEvent;
}

/** Foothold's own pages that search engines should list, by canonical path. The school's pages, programs and articles speak for themselves; the rest ask not to be. */
export const SITE_LISTINGS: Record<string, SiteListing> = worded({
  "/resources": {
    title: msg`Resources`,
    description: msg`Articles on learning, interviewing and starting a career in tech.`,
    visit: "visited_resources_page",
  },
  "/outcomes": {
    title: msg`Outcomes`,
    description: msg`Graduation, employment and pay by cohort, and how we count them.`,
  },
  "/future-cohorts": {
    title: msg`Apply`,
    description: msg`Apply to the next cohort.`,
    visit: "apply_now_button_clicked",
  },
  "/bc-referral-program": {
    title: msg`Apply as a bootcamp graduate`,
    description: msg`Finished a bootcamp? Apply, take the assessment and meet employers.`,
    visit: "apply_now_button_clicked",
  },
  "/application": { title: msg`Join the waitlist`, description: msg`Hear from us when applications reopen.` },
  "/exam-start": { title: msg`Take the assessment`, description: msg`See where you stand, online.` },
  "/bc-exam-start": {
    title: msg`Take the assessment for bootcamp graduates`,
    description: msg`Show what your bootcamp taught you, online.`,
  },
  "/privacy-policy": {
    title: msg`Privacy Policy`,
    description: msg`What we keep about you, who sees it and what you can do about it.`,
  },
  "/terms": {
    title: msg`Terms and Conditions`,
    description: msg`The terms on which you use our website and programs.`,
  },
});
