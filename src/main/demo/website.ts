import { VISIT_EVENTS, type VisitEvent } from "~/features/site/labels";
import { employerLogos, siteImages, testimonials, visitCounts } from "~/features/site/server/tables";
import type { Scope } from "~/platform/server/context";
import { stageFile } from "~/platform/server/files/stored-files";
import type { Settings } from "~/platform/server/settings";
import { files } from "~/platform/server/tables";
import { addArticles } from "./articles";
import { drawLogo } from "./documents";
import type { Draft } from "./draft";
import type { DemoSchool } from "./school";

export const DEMO_SETTINGS: Partial<Settings> = {
  languages: ["en", "es"],
  contact: { email: "hello@example.com", phone: "+1 202 555 0143", address: "27 Example Street\nSpringfield, USA" },
  social: {
    linkedin: "https://example.com/linkedin",
    instagram: "https://example.com/instagram",
    youtube: "https://example.com/youtube",
  },
};

const TESTIMONIALS = [
  [
    "I had sent sixty applications and heard nothing. Here the employer wrote to me first, and already knew my work.",
    "Noor Castellanos",
    "Fictitious graduate, Full-Stack",
  ],
  [
    "The grades tell me more than a resume does. We interviewed three people and hired two.",
    "Renata Holloway",
    "Fictitious manager, Birch & Vale",
  ],
  [
    "After eight years in the Navy I knew how to work. The cohort showed me what to call it, and taught me the rest.",
    "Desmond Achebe",
    "Fictitious graduate, Cybersecurity",
  ],
] as const;

const DAILY_VISITS: Record<VisitEvent, number> = {
  landing_page_visited: 60,
  visited_about_us: 18,
  visited_veterans_page: 7,
  visited_university_page: 4,
  visited_corporate_page: 9,
  visited_resources_page: 14,
  visited_careers_page: 5,
  apply_now_button_clicked: 8,
  submit_application_clicked: 1,
};

function addVisits(draft: Draft): void {
  for (let daysAgo = 1; daysAgo <= 90; daysAgo++) {
    const day = draft.date(-daysAgo);
    const weight = ([0, 6].includes(new Date(day).getUTCDay()) ? 0.55 : 1) * (1.3 - daysAgo / 150);
    for (const event of Object.keys(VISIT_EVENTS) as VisitEvent[]) {
      draft.add(visitCounts, {
        day,
        event,
        count: Math.round((DAILY_VISITS[event] * weight * draft.between(70, 130)) / 100),
      });
    }
  }
}

export async function addWebsite(scope: Scope, draft: Draft, school: DemoSchool): Promise<void> {
  addArticles(draft);
  addVisits(draft);
  for (const [index, [quote, name, detail]] of TESTIMONIALS.entries()) {
    draft.add(testimonials, { quote, name, detail, createdAt: draft.moment(index - 90) });
  }
  for (const [index, { company }] of school.employers.entries()) {
    const file = await stageFile(scope, await drawLogo(company, index));
    draft.add(files, file);
    draft.add(siteImages, { id: file.id });
    draft.add(employerLogos, { name: company, imageId: file.id, createdAt: draft.moment(index - 90) });
  }
}
