// The sections that a page is made of. All have one shape, of which each kind uses some parts.

export type SectionPart = "kicker" | "title" | "lead" | "text" | "picture" | "buttons" | "tone";

export type ItemPart = "kicker" | "text" | "icon" | "link" | "group";

interface Kind {
  label: string;
  parts: SectionPart[];
  /** What its items are called, what their title is, and their other parts. */
  items?: { noun: string; title: string; parts: ItemPart[] };
  /** What its one switch does. */
  variant?: string;
  /** Where its content comes from, if not from the section. */
  note?: string;
}

const HEADED: SectionPart[] = ["kicker", "title", "lead", "tone"];

const KINDS = {
  hero: {
    label: "Hero",
    parts: ["kicker", "title", "lead", "picture", "buttons"],
    variant: "Start the application here, with name, email and program",
  },
  text: {
    label: "Text with picture",
    parts: [...HEADED, "text", "picture", "buttons"],
    variant: "Put the picture first",
  },
  features: {
    label: "Points with icons",
    parts: HEADED,
    items: { noun: "point", title: "Heading", parts: ["text", "icon", "link"] },
    variant: "Put each in a box",
  },
  steps: { label: "Steps", parts: HEADED, items: { noun: "step", title: "Heading", parts: ["text", "group"] } },
  programmes: {
    label: "Programs",
    parts: HEADED,
    variant: "Link each to its application",
    note: "It shows every program that is not archived.",
  },
  figures: {
    label: "Figures",
    parts: HEADED,
    items: { noun: "figure", title: "Figure, such as 84%", parts: ["text"] },
  },
  quotes: {
    label: "Quotes",
    parts: HEADED,
    note: "It shows the testimonials under Endorsements, and nothing while there are none.",
  },
  logos: {
    label: "Logos",
    parts: ["title"],
    note: "It shows the logos under Endorsements, and nothing while there are none.",
  },
  questions: {
    label: "Questions and answers",
    parts: HEADED,
    items: { noun: "question", title: "Question", parts: ["text"] },
  },
  cards: {
    label: "Large cards",
    parts: HEADED,
    items: { noun: "card", title: "Heading", parts: ["kicker", "text", "link"] },
  },
  badges: { label: "Badges", parts: HEADED, items: { noun: "badge", title: "Name", parts: ["icon"] } },
  articles: {
    label: "Latest articles",
    parts: ["kicker", "title", "tone"],
    note: "It shows the two latest, and nothing while there are none.",
  },
  callToAction: { label: "Call to action", parts: ["title", "lead", "buttons"] },
  contact: {
    label: "Contact form",
    parts: ["title", "lead"],
    note: "Messages arrive in the Inbox. Link to it as #contactUs.",
  },
  internship: {
    label: "Internship application",
    parts: ["title"],
    items: { noun: "point", title: "Text", parts: ["group"] },
  },
} satisfies Record<string, Kind>;

export type SectionType = keyof typeof KINDS;

export const SECTION_KINDS: Record<SectionType, Kind> = KINDS;

export const TONES = { band: "White band", deep: "Dark band" } as const;

export const DRAWINGS = {
  climb: "A climb",
  cohort: "A class",
  compass: "A compass",
  profile: "A profile",
  progress: "A rising chart",
  work: "A desk",
} as const;

export const PARTNERS = { Corporate: "Employers", University: "Universities" } as const;

export const ICON_NAMES = [
  "stairs",
  "building",
  "school",
  "friends",
  "shuffle",
  "eye",
  "checklist",
  "book",
  "messages",
  "target",
  "team",
  "presentation",
  "rocket",
  "bar chart",
  "person",
  "calendar",
  "route",
  "line chart",
  "lock",
  "language",
  "home",
  "star",
  "compass",
  "anchor",
  "plane",
  "satellite",
  "lifebuoy",
  "shield",
] as const;

export type IconName = (typeof ICON_NAMES)[number];

export const PAGE_PLACEHOLDERS =
  "{school} is the school's name, {days} its promised time to an answer, and {minutes} the length of an assessment.";

/** The keys under which a page holds words. */
export const PAGE_TEXTS = ["title", "description", "kicker", "lead", "text", "imageAlt", "label", "group"];
