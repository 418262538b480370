import type { FormBlock, FormPage } from "~/features/admissions/form-schemas";
import type { Track } from "~/features/assessments/schemas";

const required = (...keys: string[]): FormBlock[] => keys.map((key) => ({ key, required: true }));

export function exampleForm(track: Track): FormPage[] {
  return [
    {
      title: "Welcome. Let's start with you",
      lead: "Applying takes about ten minutes. Have your documents at hand.",
      blocks: required("relocate"),
    },
    { title: "Voluntary self-identification", blocks: required("demographics") },
    { title: "Education", lead: "Add up to three, finished or not.", blocks: required("education") },
    { title: "Experience", lead: "Any job counts, in tech or not. Add up to three.", blocks: required("experience") },
    {
      title: "Your plans and documents",
      lead: "Nothing more to fill in after this.",
      blocks: [
        ...required("seeksWork", "hearAbout", "resume", ...(track === "standard" ? ["photo"] : [])),
        ...["accommodation", "showToEmployers", "showToUniversity"].map((key) => ({ key, required: false })),
      ],
    },
  ];
}

const WHO_IT_SUITS: Record<string, Record<string, string>> = {
  FullStack: {
    "The ideal candidate":
      "You have built something small, enjoyed it, and want to learn how teams build something large.",
    "Preferred skills": "Some Java or JavaScript, HTML and CSS, and a first look at SQL and Git.",
  },
  Cyber: {
    "The ideal candidate":
      "You want to know how things break, and have the patience to find the one odd line in a log.",
    "Preferred skills": "The basics of networks and operating systems, and a little Python or JavaScript.",
  },
};

export function exampleFacts(code: string): { title: string; text: string }[] {
  return Object.entries({
    "What we offer":
      "Lectures, twice-weekly recitations, coaching, peer projects and a real-world simulation, then introductions to employers.",
    ...WHO_IT_SUITS[code],
    "Our culture": "Small cohorts in which asking is expected and feedback is frank and kind.",
    "Equal opportunity":
      "We consider every applicant without regard to race, color, religion, sex, gender identity, national origin, age, disability or veteran status.",
  }).map(([title, text]) => ({ title, text }));
}
