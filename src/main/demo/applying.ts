import { applications } from "~/features/admissions/server/tables";
import type { NewRecord } from "~/features/candidates/server/record";
import { demographics, education, experience } from "~/features/candidates/server/tables";
import { MINUTE_MS } from "~/platform/durations";
import type { Story } from "./story";
import { PARTNER_UNIVERSITY } from "./vocabulary";

interface Extras {
  resumeFileId?: string;
  photoFileId?: string;
  accommodation?: string | undefined;
}

/** Adds the application and what it brought. Returns the record as it then stood, for the caller to finish and add. */
export function apply(story: Story, day: number, extras: Extras = {}): NewRecord & { linked: boolean } {
  const { draft, person, plot } = story;
  const { accommodation, ...fileIds } = extras;
  const { id: candidateId, first, last, relocate, source } = person;
  const at = draft.moment(day);
  const confirmedAt = new Date(at.getTime() + 6 * MINUTE_MS);
  const linked = person.education.some(({ institution }) => institution === PARTNER_UNIVERSITY);
  const answers = {
    ...{ first, last, relocate, hearAbout: source, education: person.education, experience: person.experience },
    seeksWork: "yes",
    needsAccommodation: Boolean(accommodation),
    accommodation,
    showToEmployers: true,
    showToUniversity: linked,
  } as const;
  if (plot.twist !== "unapplied") {
    const application = { ...story.keys, ...fileIds, answers, submittedAt: at, mergedAt: at, confirmedAt };
    story.reach("applied", at, draft.create(applications, application));
  }
  draft.add(education, ...person.education.map((entry, position) => ({ ...entry, candidateId, position })));
  draft.add(experience, ...person.experience.map((entry, position) => ({ ...entry, candidateId, position })));
  draft.add(demographics, { candidateId, ...person.demographics });
  const consent = { candidateId, via: "application", at } as const;
  draft.lives.consents.push(
    { ...consent, audience: "employers", granted: true },
    { ...consent, audience: "university", granted: linked },
  );
  return {
    ...person,
    programmeId: story.programme.id,
    linked,
    emailConfirmedAt: confirmedAt,
    createdAt: at,
  };
}
