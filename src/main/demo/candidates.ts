import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import type { Scope } from "~/platform/server/context";
import { stageFile, type Upload } from "~/platform/server/files/stored-files";
import { files } from "~/platform/server/tables";
import { apply } from "./applying";
import { assess } from "./attempts";
import { drawPortrait, writeResume } from "./documents";
import type { Draft } from "./draft";
import { lookForWork } from "./hiring";
import { inventPerson } from "./people";
import { inventProfile } from "./profiles";
import type { CohortAge } from "./school";
import { COHORT_DAYS, COHORT_STARTS, type DemoSchool, type Employer } from "./school";
import { decide, hold, train } from "./schooling";
import { type Plot, Story } from "./story";
import { untidy } from "./untidy";

/** How many people follow each plot. The very first is the student who can sign in. */
const CAST: [number, Plot][] = [
  [7, { ending: "available", cohort: "recent", twist: "invited" }],
  [8, { ending: "available", cohort: "recent", twist: "booked" }],
  [15, { ending: "available", cohort: "recent" }],
  [5, { ending: "available", cohort: "older" }],
  [8, { ending: "applied" }],
  [2, { ending: "assessed", twist: "unapplied" }],
  [2, { ending: "assessed", twist: "held" }],
  [6, { ending: "assessed", twist: "failed" }],
  [1, { ending: "assessed", twist: "disputed" }],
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

/** Everything after the application. */
function unfold(story: Story, employer: Employer, appliedDay: number): void {
  const { draft, plot } = story;
  const decidedAt = draft.moment(appliedDay + 3);
  if (plot.twist === "held") hold(story, decidedAt);
  if (plot.ending === "applied" || assess(story, appliedDay + 1)) return;
  if (decide(story, decidedAt) || !plot.cohort) return;
  train(story, plot.cohort, decidedAt);
  if (!story.over) lookForWork(story, employer, COHORT_STARTS[plot.cohort] + COHORT_DAYS + 1);
}

async function addCandidate(scope: Scope, school: DemoSchool, story: Story, employer: Employer): Promise<void> {
  const { draft, person, plot } = story;
  const { id: candidateId, first, last } = person;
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
  const accommodation =
    plot.ending === "applied" && draft.chance(25)
      ? "I use a screen reader, and need about half as long again."
      : undefined;
  const record = apply(story, appliedDay, { ...fileIds, accommodation });

  unfold(story, employer, appliedDay);
  const signsIn = Object.values<string>(DEMO_ACCOUNTS).includes(person.email);
  draft.records.push({
    ...record,
    ...fileIds,
    ...(await inventProfile(story, addFile)),
    ...(person.email === DEMO_ACCOUNTS.inTerm && { phone: "+1 202 555 0188" }),
    userId: signsIn
      ? school.addAccount({ first, last, email: person.email, role: "student" }, draft.moment(appliedDay + 2))
      : null,
    universityId: record.linked && plot.cohort ? school.universityId : null,
  });
}

export async function addCandidates(scope: Scope, draft: Draft, school: DemoSchool): Promise<void> {
  const plots = CAST.flatMap(([count, plot]) => Array.from({ length: count }, () => plot));
  // Every fifth person is in the first program, which the demo's instructor teaches.
  const firstIn = (age: CohortAge): number => plots.findIndex(({ cohort }, index) => cohort === age && index % 5 === 0);
  const signingIn: Record<number, string> = {
    0: DEMO_ACCOUNTS.student,
    [firstIn("running")]: DEMO_ACCOUNTS.inTerm,
    [firstIn("upcoming")]: DEMO_ACCOUNTS.beforeTerm,
  };
  for (const [index, plot] of plots.entries()) {
    const programme = school.programmes[index % 5 < 3 ? 0 : 1];
    // Starting at the third keeps the two employers who can sign in free to invite the demo student.
    const employer = school.employers[(index + 2) % school.employers.length];
    if (!programme || !employer) throw new Error("The demo needs both built-in programmes.");
    const person = {
      ...untidy(inventPerson(draft, index, programme.course), index),
      ...(signingIn[index] && { email: signingIn[index] }),
    };
    await addCandidate(scope, school, new Story(draft, school, programme, person, plot), employer);
  }
}
