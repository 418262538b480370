import * as decisionMails from "~/features/admissions/decision-mails";
import { FIRST_FORM, FORM_TEXTS } from "~/features/admissions/form";
import { SHIPPED_ASSESSMENTS } from "~/features/assessments/server/shipped/published";
import { PAGE_TEXTS } from "~/features/site/section-kinds";
import { COMMON_LISTS } from "~/platform/choices";
import { hasWords } from "~/platform/text-marks";
import { textsAt } from "~/platform/words";
import { exampleFacts, exampleForm } from "./applying";
import { BLANK_LISTS, BLANK_NAVIGATION, BLANK_PAGES } from "./blank";
import { CAREERS } from "./career-pages";
import { EXAMPLE_NAVIGATION } from "./install";
import { EXAMPLE_LISTS } from "./lists";
import { CORPORATE, UNIVERSITY } from "./partner-pages";
import { ABOUT, HOME, VETERANS } from "./school-pages";

/** Those that the first migrations and the settings' defaults bring. */
const IN_THE_DATABASE = [
  "Full-Stack Development",
  "Full-Stack Developer",
  "Build and ship web applications from the database to the browser, on a team, the way it is done at work.",
  "Cybersecurity",
  "Learn how attacks work, design systems that withstand them, and practice your response on a simulated incident.",
  ...["Overall", "React", "Java", "Data Analytics", "Documentation", "Cloud Services"],
  ...[
    "Threats & Attack Vectors",
    "Infrastructure Design",
    "Secure Implementation",
    "Cyber Incident Response",
    "Governance Risk & Compliance",
  ],
  ...["remote-friendly", "Registration fee", "Apply now"],
];

/** Every text that a school starts with. `npm run texts` puts them in the catalogue, so that they come translated. */
export function starterTexts(): string[] {
  const lists = [EXAMPLE_LISTS, BLANK_LISTS].flatMap((all) => COMMON_LISTS.map((name) => all[name]));
  const texts = [
    ...textsAt([HOME, ABOUT, VETERANS, CORPORATE, UNIVERSITY, CAREERS, BLANK_PAGES], PAGE_TEXTS),
    ...textsAt([EXAMPLE_NAVIGATION, BLANK_NAVIGATION], ["label", "heading"]),
    ...textsAt([exampleForm("standard"), FIRST_FORM], FORM_TEXTS),
    ...textsAt(["FullStack", "Cyber"].map(exampleFacts), ["title", "text"]),
    ...textsAt(lists, ["question", "label"]),
    ...textsAt(Object.values(decisionMails), ["subject", "message"]),
    ...textsAt(SHIPPED_ASSESSMENTS, ["title", "prompt", "options"]),
    ...IN_THE_DATABASE,
  ];
  return [...new Set(texts.filter(hasWords))];
}
