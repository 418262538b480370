import { eq } from "drizzle-orm";
import type { CaseDetails } from "~/features/admissions/queue-schemas";
import { filesAmong, shownAnswer } from "~/features/candidates/server/field-answers";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { onlyRow } from "~/platform/server/database/connection";
import { files } from "~/platform/server/tables";
import { withoutName } from "./blind";
import type { FormVersion } from "./forms";
import { applications, formVersions } from "./tables";

type Given = Omit<NonNullable<CaseDetails["application"]>, "submittedAt" | "confirmed" | "resume">;

/** An application's answers, in the words of the version that it answered. */
async function answersAsGiven(
  { db }: Scope,
  { answers }: typeof applications.$inferSelect,
  form: FormVersion | null,
  filesAt: string,
): Promise<Given> {
  const { education = [], experience = [], links = [], fields: own = {} } = answers;
  const asked = form?.fields ?? [];
  const fileIds = filesAmong(asked, own);
  const stored = fileIds.length > 0 ? await db.select().from(files).where(isAnyOf(files.id, fileIds)) : [];
  const fields = asked.flatMap((field): Given["fields"] => {
    const [{ label, type }, values] = [field, own[field.key] ?? []];
    const file = stored.find(({ id }) => id === values[0]);
    const answer = file ? { name: file.name, url: `${filesAt}/${file.id}` } : shownAnswer(field, values);
    return answer === null ? [] : [{ label, type, answer }];
  });
  return {
    ...answers,
    education,
    experience,
    links: links.flatMap((link) => link ?? []),
    fields,
    formVersion: form?.number ?? null,
  };
}

/** `base` is where the reader downloads its files, if not from the record. */
export async function applicationAsSent(
  scope: Scope,
  { applicationId, nameless }: { applicationId: string | null; nameless: boolean },
  base?: string,
): Promise<CaseDetails["application"]> {
  if (!applicationId) return null;
  const {
    applications: sent,
    files: resume,
    form_versions: form,
  } = onlyRow(
    await scope.db
      .select()
      .from(applications)
      .leftJoin(files, eq(files.id, applications.resumeFileId))
      .leftJoin(formVersions, eq(formVersions.id, applications.formId))
      .where(eq(applications.id, applicationId)),
  );
  const application = {
    ...(await answersAsGiven(scope, sent, form, base ?? `/api/v1/candidates/${sent.candidateId}/files`)),
    ...{ accommodation: undefined, submittedAt: sent.submittedAt, confirmed: sent.mergedAt !== null },
    resume: resume && { ...resume, url: base ? `${base}/${resume.id}` : `/api/v1/applications/${sent.id}/resume` },
  };
  return nameless ? withoutName(application) : application;
}
