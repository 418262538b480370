import type { RELOCATE } from "~/features/candidates/background-labels";
import { t } from "~/platform/macros";
import type { Distance, Place } from "~/platform/places";
import { distanceBetween } from "~/platform/places";
import { formatDate } from "~/platform/time";
import { written } from "~/platform/words";
import type { Workplace } from "./labels";

import type { Match, Reason } from "./schemas";

// The rule, as docs/employers/finding-candidates.md gives it. server/ranking.ts adds up the same points in SQL, and a test compares them.

export const POINTS = { programme: 25, skills: 35, grade: 15, location: 15, availability: 10 } as const;

/** Out of 100, like a coursework grade, which counts as itself. A skill is worth its best evidence. */
export const SKILL_WORTH = { credential: 90, passedTask: 80, declared: 40 } as const;

export const LOCATION_POINTS = { here: POINTS.location, willMove: 12, unknown: 5, willNotMove: 0 } as const;

type Relocate = keyof typeof RELOCATE;

const COVERS: Record<Relocate, Distance[]> = {
  notWilling: [],
  willingState: ["state"],
  willingRegion: ["state", "region"],
  willingCountry: ["state", "region", "country"],
};

export interface Wanted {
  programmeId: string | undefined;
  location: string;
  place: Place | null;
  workplace: Workplace;
  /** A date. */
  startBy: string;
}

export interface SkillEvidence {
  skill: string;
  coursework: { label: string; grade: number } | null;
  passedTask: boolean;
  /** A confirmed one, from elsewhere. */
  credential: boolean;
  declared: boolean;
}

/** All that the rule knows of a person. */
export interface Facts {
  programmeId: string;
  programmeName: string;
  overallGrade: number | null;
  location: string | null;
  place: Place | null;
  relocate: Relocate | null;
  hired: boolean;
  /** The last day of the cohort that they are in. */
  trainingUntil: string | null;
  /** One for each skill that is wanted. */
  skills: SkillEvidence[];
}

interface Part {
  points: number;
  reasons: Reason[];
}

const part = (points: number, kind: Reason["kind"], text: string): Part => ({ points, reasons: [{ kind, text }] });

export function locationFit(distance: Distance, relocate: Relocate | null): keyof typeof LOCATION_POINTS {
  if (distance === "here") return "here";
  if (distance === "abroad") return "willNotMove";
  if (distance === "unknown" || !relocate) return "unknown";
  return COVERS[relocate].includes(distance) ? "willMove" : "willNotMove";
}

function worthOf({ coursework, credential, passedTask, declared }: SkillEvidence): number {
  return Math.max(
    Math.round(coursework?.grade ?? 0),
    credential ? SKILL_WORTH.credential : 0,
    passedTask ? SKILL_WORTH.passedTask : 0,
    declared ? SKILL_WORTH.declared : 0,
  );
}

function skillReasons({ skill, coursework, credential, passedTask, declared }: SkillEvidence): Reason[] {
  const reasons: Reason[] = [];
  if (coursework)
    reasons.push({
      kind: "earned",
      text: t`${{ skill: written(coursework.label) }} ${{ grade: coursework.grade }} in coursework`,
    });
  if (credential) reasons.push({ kind: "earned", text: t`Holds a confirmed credential in ${skill}` });
  if (passedTask) reasons.push({ kind: "earned", text: t`Passed a coding task in ${skill}` });
  if (reasons.length > 0) return reasons;
  return [
    declared
      ? { kind: "declared", text: t`${skill} is self-declared` }
      : { kind: "gap", text: t`No evidence of ${skill}` },
  ];
}

function skillsPart({ skills }: Facts): Part {
  if (skills.length === 0) return { points: POINTS.skills, reasons: [] };
  const worth = skills.reduce((sum, evidence) => sum + worthOf(evidence), 0);
  return { points: Math.round((POINTS.skills * worth) / (100 * skills.length)), reasons: skills.flatMap(skillReasons) };
}

function programmePart({ programmeId, programmeName }: Facts, wanted: Wanted): Part {
  if (programmeId === wanted.programmeId) return part(POINTS.programme, "fit", t`${programmeName} program`);
  return part(0, "gap", t`From another program: ${programmeName}`);
}

function gradePart({ overallGrade }: Facts): Part {
  if (overallGrade === null) return part(0, "gap", t`Not graded yet`);
  return part(Math.round((POINTS.grade * overallGrade) / 100), "earned", t`Overall grade ${overallGrade}`);
}

function locationPart({ location, place, relocate }: Facts, wanted: Wanted): Part {
  if (wanted.workplace === "remote") return part(LOCATION_POINTS.here, "fit", t`The role is remote`);
  const distance = distanceBetween(place, wanted.place);
  const fit = locationFit(distance, relocate);
  const says = (kind: Reason["kind"], text: string): Part => part(LOCATION_POINTS[fit], kind, text);
  if (!wanted.place?.known)
    return says("gap", t`The job's place, “${{ location: wanted.location }}”, is not recognized`);
  if (!place?.known)
    return says("gap", location ? t`Their place, “${location}”, is not recognized` : t`No location given`);
  const job = wanted.place.name.replace(/, [^,]*$/, "");
  if (fit === "here")
    return says("fit", wanted.place.at && place.name !== wanted.place.name ? t`Lives near ${job}` : t`Lives in ${job}`);
  if (distance === "abroad") return says("gap", t`Lives in another country`);
  if (fit === "willMove") return says("fit", t`Will relocate to ${job}`);
  if (fit === "willNotMove") return says("gap", t`Will not relocate to ${job}`);
  if (distance === "unknown")
    return says("gap", t`Cannot tell how far their home in ${{ location: location ?? "" }} is from ${job}`);
  return says("gap", t`Has not said whether they would relocate to ${job}`);
}

function availabilityPart({ hired, trainingUntil }: Facts, { startBy }: Wanted): Part {
  if (hired) return part(0, "gap", t`Has accepted a job`);
  if (!trainingUntil) return part(POINTS.availability, "fit", t`Available now`);
  if (trainingUntil > startBy) return part(0, "gap", t`In training until ${formatDate(trainingUntil)}`);
  return part(POINTS.availability, "fit", t`Finishes training in time, on ${formatDate(trainingUntil)}`);
}

export function judgeMatch(facts: Facts, wanted: Wanted): Match {
  const parts = {
    skills: skillsPart(facts),
    grade: gradePart(facts),
    programme: programmePart(facts, wanted),
    location: locationPart(facts, wanted),
    availability: availabilityPart(facts, wanted),
  };
  const { skills, grade, programme, location, availability } = parts;
  return {
    score: Object.values(parts).reduce((sum, { points }) => sum + points, 0),
    points: {
      programme: programme.points,
      skills: skills.points,
      grade: grade.points,
      location: location.points,
      availability: availability.points,
    },
    reasons: Object.values(parts).flatMap(({ reasons }) => reasons),
  };
}
