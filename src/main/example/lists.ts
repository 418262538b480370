import type { ChoiceList, Lists } from "~/platform/choices";
import { INTERNSHIPS } from "./career-pages";
/** From labels by code. */
export function choicesFrom(labels: Record<string, string>, short: Record<string, string> = {}): ChoiceList {
  return { choices: Object.entries(labels).map(([code, label]) => ({ code, label, short: short[code] })) };
}

function grouped(groups: Record<string, string[]>): ChoiceList {
  return {
    choices: Object.entries(groups).flatMap(([group, labels]) =>
      labels.map((label) => ({ code: label, label, group })),
    ),
  };
}

export const DEGREE_LEVELS = {
  Associate: "Associate",
  Bachelors: "Bachelor's",
  Masters: "Master's",
  Doctoral: "Doctoral",
};

export const SOURCES = {
  LinkedIn: "LinkedIn",
  Instagram: "Instagram",
  JobBoard: "Job board",
  Referral: "Referral",
  Other: "Other",
};

export const ROLES_BY_PROGRAMME = {
  FullStack: ["Full-Stack", "Front-End", "Back-End", "UI/UX"],
  Cyber: ["Cybersecurity Analyst", "Vulnerability Analyst", "Penetration Tester"],
};

export const VETERAN_STATUSES: ChoiceList = choicesFrom(
  {
    veteran: "I am a veteran",
    notVeteran: "I am not a veteran",
  },
  { veteran: "Veteran", notVeteran: "Not a veteran" },
);

export const DISABILITY_STATUSES: ChoiceList = choicesFrom(
  {
    disabled: "I have a disability",
    notDisabled: "I do not have a disability",
  },
  { disabled: "Has a disability", notDisabled: "No disability" },
);

export const EXAMPLE_LISTS: Lists = {
  sources: choicesFrom(SOURCES),
  degreeLevels: choicesFrom(DEGREE_LEVELS),
  bootcamps: choicesFrom({
    rithm: "Rithm School",
    flatiron: "Flatiron School",
    general: "General Assembly",
    dojo: "Coding Dojo",
  }),
  ethnicity: choicesFrom({
    AmericanIndian: "American Indian or Alaska Native",
    Asian: "Asian",
    Black: "Black or African American",
    Hispanic: "Hispanic or Latino",
    NativeHawaiianPacificIslander: "Native Hawaiian or Pacific Islander",
    Not: "Not Hispanic or Latino",
    TwoOrMore: "Two or more",
    White: "White",
  }),
  gender: choicesFrom({ male: "Male", female: "Female" }),
  veteran: VETERAN_STATUSES,
  disabilities: DISABILITY_STATUSES,
  hiringRoles: grouped(ROLES_BY_PROGRAMME),
  skillFilters: grouped({
    Languages: ["Angular.JS", "Java", "JavaScript", "Python", "React.JS"],
    Competencies: ["Amazon EC2", "AWS", "MongoDB", "MS Azure", "Stripe API"],
  }),
  internships: {
    choices: Object.entries(INTERNSHIPS).map(([code, { name }]) => ({
      code,
      label: name,
      short: name.replace(" Virtual Internship", ""),
    })),
  },
};
