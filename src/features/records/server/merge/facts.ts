import { eq } from "drizzle-orm";
import { organizations } from "~/features/accounts/server/tables";
import { CANDIDATE_ROLES, EXAM_FLAGS, RELOCATE_SUMMARY } from "~/features/candidates/labels";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { accountOf } from "~/features/candidates/server/student-invitation";
import { STAGES } from "~/features/candidates/stages";
import type { RecordFacts } from "~/features/records/schemas";
import { summarize } from "~/features/talent/server/summaries";
import { labelIn } from "~/platform/choices";
import { fullName } from "~/platform/names";
import type { ActorScope, Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { readSettings } from "~/platform/server/settings";
import { files } from "~/platform/server/tables";
import { formatInstant } from "~/platform/time";

const ACCOUNT_STATES = { none: "", invited: "Invited", active: "In use" };

/** The facts of which a record holds only one, so that the other record's is noted when it gives way. */
export const SINGLE_FACTS = [
  "Email",
  "Phone",
  "Location",
  "Relocation",
  "University",
  "Heard about us",
  "Headline",
  "Desired role",
] as const;

/** With its size and time, since two resumes are often both called resume.pdf. */
async function describeFile({ db }: Scope, id: string | null): Promise<string> {
  if (!id) return "";
  const { name, size, createdAt } = onlyRow(await db.select().from(files).where(eq(files.id, id)));
  const uploaded = formatInstant(createdAt, (await readSettings(db)).timeZone);
  return `${name} (${(size / 1000).toFixed(1)} KB, ${uploaded})`;
}

/** A record in words, for comparing. What is not known is empty. */
export async function factsOf(scope: ActorScope, candidate: LockedCandidate): Promise<RecordFacts> {
  const { db, actor } = scope;
  const { id, email, relocate, source, universityId } = candidate;
  const summary = onlyRow(await summarize(db, actor, [candidate]));
  const [university] = universityId
    ? await db.select().from(organizations).where(eq(organizations.id, universityId))
    : [];
  const name = fullName(candidate);
  const facts = {
    Name: name,
    Email: email,
    "Email confirmed": candidate.emailConfirmedAt ? "Yes" : "No",
    "Student account": ACCOUNT_STATES[await accountOf(scope, candidate)],
    Phone: candidate.phone ?? "",
    Location: candidate.location ?? "",
    Relocation: relocate ? RELOCATE_SUMMARY[relocate] : "",
    Program: summary.courseName,
    Cohort: summary.cohort ?? "",
    Stage: STAGES[candidate.stage],
    Availability: CANDIDATE_ROLES[candidate.available ? "CAS" : "PT"],
    Assessment: EXAM_FLAGS[summary.examFlag ?? "pending"],
    "Overall grade": String(summary.grades[0] ?? ""),
    Headline: candidate.headline ?? "",
    "Desired role": candidate.desiredRole ?? "",
    Projects: candidate.projects.map(({ name }) => name).join(", "),
    Skills: candidate.skills.join(", "),
    University: university?.name ?? "",
    "Heard about us": source ? labelIn((await readSettings(db)).lists.sources, source) : "",
    Resume: await describeFile(scope, candidate.resumeFileId),
    Photo: await describeFile(scope, candidate.photoFileId),
    Video: await describeFile(scope, candidate.videoFileId),
    Presentation: await describeFile(scope, candidate.presentationFileId),
    "Consent for employers": candidate.sharedWithEmployers ? "Given" : "Not given",
    "Consent for the university": candidate.sharedWithUniversity ? "Given" : "Not given",
  };
  return { id, name, email, facts };
}
