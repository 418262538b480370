import type { ApplicationAnswers } from "~/features/admissions/schemas";
import type { Audience } from "~/features/candidates/labels";
import { MAX_PROJECTS } from "~/features/candidates/labels";
import type { Project } from "~/features/candidates/schemas";
import type { Candidate } from "~/features/candidates/server/access";
import { addBackground, replaceBackground } from "~/features/candidates/server/background";
import { saveAnswers } from "~/features/candidates/server/field-answers";
import { answeredSince, CONSENT_FIELDS, setConsents } from "~/features/candidates/server/life/consents";
import { followInterest } from "~/features/candidates/server/life/stages";
import { discardReplacedFiles } from "~/features/candidates/server/profile-files";
import { editRecords } from "~/features/candidates/server/record";
import { saveDemographics } from "~/features/candidates/server/self-identification";
import { readFields } from "~/features/school/server/fields";
import type { TransactionScope } from "~/platform/server/context";
import { isUnderHold } from "~/platform/server/holds";
import type { applications } from "./tables";

type Application = typeof applications.$inferSelect;

/** Each becomes a project on the profile, while there is room and none leads there already. */
function withLinks(
  candidate: Candidate,
  { links = [] }: ApplicationAnswers,
  replaced?: ApplicationAnswers,
): Project[] | undefined {
  const projects = candidate.projects.filter(
    ({ url }) => !url || links.includes(url) || !replaced?.links?.includes(url),
  );
  const fresh = [...new Set(links)].flatMap((url) =>
    url && !projects.some((project) => project.url === url)
      ? { name: new URL(url).hostname.replace(/^www\./, ""), url }
      : [],
  );
  const added = fresh.slice(0, Math.max(0, MAX_PROJECTS - projects.length));
  return added.length > 0 || projects.length < candidate.projects.length ? [...projects, ...added] : undefined;
}

/** What the form did not ask, or the applicant left out, stays as it is on the record, unless it came from the sending that this one replaces. */
export async function mergeIntoRecord(
  scope: TransactionScope,
  candidate: Candidate,
  application: Application,
  isNew = false,
  replaced?: ApplicationAnswers,
): Promise<void> {
  const { answers, resumeFileId, photoFileId, heldDemographics, submittedAt } = application;
  const { first, last, phone, location, relocate, hearAbout: source } = answers;
  const { id: candidateId, userId } = candidate;
  const uploads = { resumeFileId: resumeFileId ?? undefined, photoFileId: photoFileId ?? undefined };
  const projects = withLinks(candidate, answers, replaced);
  await editRecords(scope, [
    { id: candidateId, userId, first, last, phone, location, relocate, source, projects, ...uploads },
  ]);

  const overtaken = +submittedAt === +scope.now ? [] : await answeredSince(scope, candidateId, submittedAt);
  const consents = (Object.keys(CONSENT_FIELDS) as Audience[]).flatMap((audience) => {
    const granted = answers[CONSENT_FIELDS[audience]];
    return granted === undefined || overtaken.includes(audience)
      ? []
      : ({ candidateId, audience, granted, via: "application" } as const);
  });
  await setConsents(scope, consents);
  await discardReplacedFiles(scope, candidate);
  await (isNew ? addBackground : replaceBackground)(scope, candidateId, answers);

  const { fields: sensitive, ...demographics } = heldDemographics ?? {};
  await saveDemographics(scope, candidateId, demographics);
  const withdrawn = Object.keys(replaced?.fields ?? {}).map((key): [string, string[]] => [key, []]);
  const given = Object.entries({ ...Object.fromEntries(withdrawn), ...answers.fields, ...sensitive });
  const mayClear = given.every(([, values]) => values.length > 0) || !(await isUnderHold(scope, { candidateId }));
  const own = Object.fromEntries(given.filter(([, values]) => mayClear || values.length > 0));
  const fields = Object.keys(own).length > 0 ? await readFields(scope.db) : [];
  await saveAnswers(
    scope,
    fields.flatMap((field) => (own[field.key] ? { candidateId, field, values: own[field.key] ?? [] } : [])),
  );
  await followInterest(scope, candidate, application.programmeId);
}
