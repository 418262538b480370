import { randomUUID } from "node:crypto";
import { organizations } from "~/features/accounts/server/tables";
import { waitlist } from "~/features/admissions/server/tables";
import { internshipApplications, messages } from "~/features/inbox/server/tables";
import { INTERNSHIPS } from "~/main/example/career-pages";
import type { Scope } from "~/platform/server/context";
import { stageFile } from "~/platform/server/files/stored-files";
import { files } from "~/platform/server/tables";
import { writeResume } from "./documents";
import type { Draft } from "./draft";
import { inventPerson } from "./people";
import type { DemoSchool } from "./school";

const MESSAGES = [
  ["contact", "Student", "I studied biology and taught myself some Python. Is that enough to try the assessment?"],
  [
    "partner",
    "Corporate",
    "We plan to hire three junior analysts in the spring. When does your next Cybersecurity cohort finish?",
  ],
  ["contact", "Student", "I work mornings. Are the recitations at fixed times, or can I choose a group?"],
  [
    "partner",
    "University",
    "Our career office would like to refer about twenty graduates a year. Could we set up a call?",
  ],
  ["contact", "Other", "I run a meetup for career changers. Would one of your instructors like to give a short talk?"],
  ["contact", "Student", "I leave the Army in May. Can I apply now for a later cohort?"],
  ["partner", "Corporate", "Do your graduates consider six-month contracts, or only permanent roles?"],
] as const;

/** Past the candidates' numbers, so that no name comes twice. */
const FIRST_STRANGER = 400;

/** What waits for an admin: messages, the waitlist, interns and one company to approve. */
export async function addInbox(scope: Scope, draft: Draft, school: DemoSchool): Promise<void> {
  let number = FIRST_STRANGER;
  function sender(daysAgo: number) {
    const person = inventPerson(draft, number++, "FullStack");
    const { first, last, email } = person;
    const handledAt = daysAgo > 8 ? draft.moment(1 - daysAgo) : null;
    return { person, first, last, email, fingerprint: randomUUID(), createdAt: draft.moment(-daysAgo), handledAt };
  }

  for (const [index, [kind, whoAreYou, message]] of MESSAGES.entries()) {
    const { first: firstName, last: lastName, ...rest } = sender(1 + index * 3);
    draft.add(messages, { ...rest, firstName, lastName, kind, whoAreYou, message });
  }
  for (let daysAgo = 1; daysAgo <= 12; daysAgo++) {
    draft.add(waitlist, { ...sender(daysAgo), programmeId: draft.pick(school.programmes).id });
  }
  for (const [index, position] of [INTERNSHIPS, INTERNSHIPS].flatMap(Object.keys).entries()) {
    const applicant = sender(2 + index * 3);
    const resume = await stageFile(scope, await writeResume(applicant.person));
    draft.add(files, resume);
    draft.add(internshipApplications, { ...applicant, position, hearAbout: "LinkedIn", resumeFileId: resume.id });
  }

  const { first, last, email, createdAt } = sender(1);
  const organizationId = draft.create(organizations, { kind: "company", name: "Wrenfield Robotics", createdAt });
  school.addAccount({ first, last, email, title: "Head of Engineering", role: "employer", organizationId }, createdAt);
}
