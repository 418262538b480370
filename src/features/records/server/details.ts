import { eq } from "drizzle-orm";
import type { Candidate } from "~/features/candidates/server/access";
import { education, experience } from "~/features/candidates/server/tables";
import { splitSkills } from "~/features/candidates/skills";
import type { Details } from "~/features/records/schemas";
import { programmeById } from "~/features/school/server/programmes";
import type { Scope } from "~/platform/server/context";
import { hashToken } from "~/platform/server/tokens";

export async function readDetails(scope: Scope, candidate: Candidate): Promise<Details> {
  const { db } = scope;
  const { id, first, last } = candidate;
  const schools = await db.select().from(education).where(eq(education.candidateId, id)).orderBy(education.position);
  const jobs = await db.select().from(experience).where(eq(experience.candidateId, id)).orderBy(experience.position);
  return {
    ...{ first, last, email: candidate.email ?? "" },
    course: (await programmeById(scope, candidate.programmeId)).code,
    role: candidate.available ? "CAS" : "PT",
    phone: candidate.phone ?? undefined,
    location: candidate.location ?? undefined,
    relocate: candidate.relocate ?? undefined,
    skills: candidate.skills.join(", "),
    universityId: candidate.universityId ?? undefined,
    showToEmployers: candidate.sharedWithEmployers,
    showToUniversity: candidate.sharedWithUniversity,
    education: schools.map(({ institution, degreeLevel, degree, start, end }) => ({
      ...{ institution, degreeLevel: degreeLevel ?? undefined, degree: degree ?? undefined },
      ...{ start: start ?? undefined, end: end ?? undefined },
    })),
    experience: jobs.map(({ title, company, accomplishments, start, end }) => ({
      ...{ title, company, accomplishments },
      ...{ start, end: end ?? undefined },
    })),
  };
}

/** A fingerprint of each part that is edited on its own. It is the same for a value that went through the form untouched. */
export type Prints = Record<keyof Details | "resume" | "photo", string>;

// A one-line input drops the line breaks that a spreadsheet's cell may have brought.
const asTyped = (_: string, value: unknown): unknown =>
  typeof value === "string" ? value.replace(/[\r\n]/g, "").trim() || null : (value ?? null);

const print = (value: unknown): string => hashToken(JSON.stringify([value], asTyped)).slice(0, 10);

export function printsOf(details: Details, files: Record<"resumeFileId" | "photoFileId", string | null>): Prints {
  return {
    first: print(details.first),
    last: print(details.last),
    email: print(details.email),
    course: print(details.course),
    role: print(details.role),
    phone: print(details.phone),
    location: print(details.location),
    relocate: print(details.relocate),
    skills: print(splitSkills(details.skills ?? "")),
    universityId: print(details.universityId),
    showToEmployers: print(details.showToEmployers),
    showToUniversity: print(details.showToUniversity),
    education: print(details.education.map((it) => [it.institution, it.degreeLevel, it.degree, it.start, it.end])),
    experience: print(
      details.experience.map((it) => [it.title, it.company, it.start, it.end, it.accomplishments.filter(Boolean)]),
    ),
    resume: print(files.resumeFileId),
    photo: print(files.photoFileId),
  };
}

export function versionOf(prints: Prints): string {
  return Object.values(prints).join(".");
}

export type Part = keyof Prints;

/**
 * What the admin changed since reading `version`, and which of that somebody else has changed too.
 * Undefined when `version` is not one of ours.
 */
export function compareEdit(
  version: string,
  stored: Prints,
  sent: Prints,
): Record<"changed" | "contested", Part[]> | undefined {
  const parts = Object.keys(stored) as Part[];
  const read = version.split(".");
  if (read.length !== parts.length) return undefined;
  const isAsRead = (prints: Prints, part: Part): boolean => prints[part] === read[parts.indexOf(part)];
  const changed = parts.filter((part) => !isAsRead(sent, part) && sent[part] !== stored[part]);
  return { changed, contested: changed.filter((part) => !isAsRead(stored, part)) };
}
