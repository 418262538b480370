import { applications } from "~/features/admissions/server/tables";
import { candidates, consents, demographics, education, experience } from "~/features/candidates/server/tables";
import { currentStage } from "~/features/candidates/stages";
import type { Scope } from "~/platform/server/context";
import { stageFile, type Upload } from "~/platform/server/files/stored-files";
import { files } from "~/platform/server/tables";
import { MINUTE_MS } from "~/platform/time";
import { DEMO_ACCOUNTS } from "./accounts";
import { assess } from "./attempts";
import { drawPortrait, writeResume } from "./documents";
import type { Draft } from "./draft";
import { lookForWork } from "./hiring";
import { inventPerson } from "./people";
import { inventProfile } from "./profiles";
import { COHORT_DAYS, COHORT_STARTS, type DemoSchool, type Employer } from "./school";
import { decide, hold, train } from "./schooling";
import { type Plot, Story } from "./story";
import { untidy } from "./untidy";
import { PARTNER_UNIVERSITY } from "./vocabulary";

/** How many people follow each plot. The very first is the student who can sign in. */
const CAST: [number, Plot][] = [
  [7, { ending: "available", cohort: "recent", twist: "invited" }],
  [8, { ending: "available", cohort: "recent", twist: "booked" }],
  [15, { ending: "available", cohort: "recent" }],
  [5, { ending: "available", cohort: "older" }],
  [8, { ending: "applied" }],
  [2, { ending: "assessed", twist: "unapplied" }],
  [2, { ending: "assessed", twist: "held" }],
  [7, { ending: "assessed", twist: "failed" }],
  [9, { ending: "assessed" }],
  [4, { ending: "rejected" }],
  [3, { ending: "admitted" }],
  [11, { ending: "enrolled", cohort: "upcoming" }],
  [24, { ending: "enrolled", cohort: "running" }],
  [2, { ending: "withdrew", cohort: "recent" }],
  [1, { ending: "deferred", cohort: "recent" }],
  [1, { ending: "not_completed", cohort: "recent" }],
  [6, { ending: "graduated", cohort: "older" }],
  [9, { ending: "interviewed", cohort: "recent" }],
  [6, { ending: "accepted", cohort: "recent" }],
  [4, { ending: "offered", cohort: "recent" }],
  [16, { ending: "hired", cohort: "older" }],
];

/** Everything after the application. Returns the overall grade. */
function unfold(story: Story, employer: Employer, appliedDay: number): number | null {
  const { draft, plot } = story;
  const decidedAt = draft.moment(appliedDay + 3);
  if (plot.twist === "held") hold(story, decidedAt);
  if (plot.ending === "applied" || assess(story, appliedDay + 1)) return null;
  if (decide(story, decidedAt) || !plot.cohort) return null;
  const grade = train(story, plot.cohort, decidedAt);
  if (!story.stages.includes(plot.ending)) lookForWork(story, employer, COHORT_STARTS[plot.cohort] + COHORT_DAYS + 1);
  return grade;
}

async function addCandidate(scope: Scope, story: Story, employer: Employer): Promise<void> {
  const { draft, school, person, plot } = story;
  const { id: candidateId, first, last, relocate, source } = person;
  const addFile = async (upload: Upload): Promise<string> => {
    const staged = await stageFile(scope, upload);
    draft.add(files, { ...staged, candidateId });
    return staged.id;
  };
  const fileIds = {
    resumeFileId: await addFile(await writeResume(person)),
    photoFileId: await addFile(await drawPortrait(draft)),
  };

  const appliedDay =
    Math.min(plot.cohort ? COHORT_STARTS[plot.cohort] - 10 : 0, 0) -
    (plot.ending === "applied" || (plot.ending === "assessed" && !plot.twist)
      ? draft.between(2, 10)
      : draft.between(5, 18));
  const at = draft.moment(appliedDay);
  const confirmedAt = new Date(at.getTime() + 6 * MINUTE_MS);
  const linked = person.education.some(({ institution }) => institution === PARTNER_UNIVERSITY);
  const said = { first, last, relocate, hearAbout: source, education: person.education, experience: person.experience };
  const accommodation =
    plot.ending === "applied" && draft.chance(25)
      ? "I use a screen reader, and need about half as long again."
      : undefined;
  const answers = {
    ...said,
    seeksWork: "yes",
    needsAccommodation: Boolean(accommodation),
    accommodation,
    showToEmployers: true,
    showToUniversity: linked,
  } as const;
  if (plot.twist !== "unapplied")
    story.reach(
      "applied",
      at,
      draft.create(applications, { ...story.keys, ...fileIds, answers, submittedAt: at, mergedAt: at, confirmedAt }),
    );
  draft.add(education, ...person.education.map((entry, position) => ({ ...entry, candidateId, position })));
  draft.add(experience, ...person.experience.map((entry, position) => ({ ...entry, candidateId, position })));
  draft.add(demographics, { candidateId, ...person.demographics });
  const consent = { candidateId, via: "application", at } as const;
  draft.add(
    consents,
    { ...consent, audience: "employers", granted: true },
    { ...consent, audience: "university", granted: linked },
  );

  const overallGrade = unfold(story, employer, appliedDay);
  const signsIn = person.email === DEMO_ACCOUNTS.student;
  draft.add(candidates, {
    ...person,
    ...fileIds,
    ...(await inventProfile(story, addFile)),
    programmeId: story.programme.id,
    userId: signsIn
      ? school.addAccount({ first, last, email: person.email, role: "student" }, draft.moment(appliedDay + 2))
      : null,
    universityId: linked && plot.cohort ? school.universityId : null,
    stage: currentStage(story.stages),
    available: story.stages.includes("available") && plot.ending !== "hired",
    overallGrade,
    sharedWithEmployers: true,
    sharedWithUniversity: linked,
    emailConfirmedAt: confirmedAt,
    createdAt: at,
  });
}

export async function addCandidates(scope: Scope, draft: Draft, school: DemoSchool): Promise<void> {
  const plots = CAST.flatMap(([count, plot]) => Array.from({ length: count }, () => plot));
  for (const [index, plot] of plots.entries()) {
    const programme = school.programmes[index % 5 < 3 ? 0 : 1];
    // Starting at the third keeps the two employers who can sign in free to invite the demo student.
    const employer = school.employers[(index + 2) % school.employers.length];
    if (!programme || !employer) throw new Error("The demo needs both built-in programmes.");
    const person = {
      ...untidy(inventPerson(draft, index, programme.course), index),
      ...(index === 0 && { email: DEMO_ACCOUNTS.student }),
    };
    await addCandidate(scope, new Story(draft, school, programme, person, plot), employer);
  }
}
