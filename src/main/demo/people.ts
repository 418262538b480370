import { randomUUID } from "node:crypto";
import { RELOCATE } from "~/features/candidates/background-labels";
import type { DemographicAnswers, EducationEntry, ExperienceEntry } from "~/features/candidates/schemas";
import { SOURCES } from "~/main/example/lists";
import type { Draft } from "./draft";
import {
  CITIES,
  COLLEGES,
  DEGREES,
  FIRST_NAMES,
  LAST_NAMES,
  PARTNER_UNIVERSITY,
  PAST_JOBS,
  SKILLS,
} from "./vocabulary";

export interface Person {
  id: string;
  first: string;
  last: string;
  email: string;
  location: string;
  skills: string[];
  relocate: keyof typeof RELOCATE;
  source: string;
  education: EducationEntry[];
  experience: (ExperienceEntry & { accomplishments: string[] })[];
  demographics: DemographicAnswers;
}

const codes = <Code extends string>(labels: Record<Code, string>): Code[] => Object.keys(labels) as Code[];

export function inventPerson(draft: Draft, index: number, course: string): Person {
  // The two lists' lengths share no factor, so no name comes twice.
  const first = FIRST_NAMES[index % FIRST_NAMES.length] ?? "";
  const last = LAST_NAMES[index % LAST_NAMES.length] ?? "";
  const leftCollege = -draft.between(1100, 1500);
  return {
    id: randomUUID(),
    first,
    last,
    email: `${`${first}.${last}`
      .normalize("NFD")
      .replace(/[^\w.]/g, "")
      .toLowerCase()}@example.com`,
    location: draft.pick(CITIES),
    skills: draft.some(SKILLS[course] ?? [], 5),
    relocate: draft.pick(codes(RELOCATE)),
    source: draft.pick(codes(SOURCES)),
    education: [
      {
        institution: index % 3 === 0 ? PARTNER_UNIVERSITY : draft.pick(COLLEGES),
        degreeLevel: draft.pick(["Associate", "Bachelors", "Bachelors", "Bachelors", "Masters"] as const),
        degree: draft.pick(DEGREES),
        start: draft.date(leftCollege - 1370),
        end: draft.date(leftCollege),
      },
    ],
    experience: draft.some(PAST_JOBS, draft.between(1, 2)).map((job, position) => ({
      ...job,
      start: draft.date(-660 - position * 400),
      end: draft.date(-290 - position * 400),
    })),
    demographics: {
      ethnicity: draft.pick([
        "White",
        "White",
        "White",
        "Black",
        "Black",
        "Hispanic",
        "Hispanic",
        "Asian",
        "Asian",
        "TwoOrMore",
        "NotAnswer",
      ] as const),
      gender: draft.chance(8) ? "preferNot" : draft.pick(["female", "male"] as const),
      veteran: draft.chance(12) ? "veteran" : "notVeteran",
      disabilities: draft.chance(80) ? "notDisabled" : draft.pick(["disabled", "preferNot"] as const),
    },
  };
}
