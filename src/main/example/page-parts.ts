import type { PageContent, PageSection, SectionItem } from "~/features/site/page-schemas";
import type { SiteLink } from "~/platform/navigation";
export interface ShippedPage extends PageContent {
  path: string;
  hiddenWith?: string;
}

/** From texts by title. */
export function itemsOf(texts: Record<string, string>, group?: string): SectionItem[] {
  return Object.entries(texts).map(([title, text]) => ({ title, text, group }));
}

export function linksOf(labels: Record<string, string>): SiteLink[] {
  return Object.entries(labels).map(([to, label]) => ({ to, label }));
}

export const QUOTES: PageSection = {
  type: "quotes",
  tone: "deep",
  kicker: "Testimonials",
  title: "In their own words",
};

export const LOGOS: PageSection = { type: "logos", title: "Employers we work with" };

export const ARTICLES: PageSection = { type: "articles", kicker: "Resources", title: "The latest from the school" };

export const HELP_LINKS: SiteLink[] = linksOf({
  "/#contactUs": "Contact Us",
  "/privacy-policy": "Privacy Policy",
  "/your-data": "Your Data",
  "/terms": "Terms and Conditions",
});
