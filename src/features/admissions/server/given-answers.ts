import type { CaseDetails } from "~/features/admissions/queue-schemas";
import { filesAmong, shownAnswer } from "~/features/candidates/server/field-answers";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { files } from "~/platform/server/tables";
import type { FormVersion } from "./forms";
import type { applications } from "./tables";

type Given = Omit<NonNullable<CaseDetails["application"]>, "submittedAt" | "confirmed" | "resume">;

/** An application's answers, in the words of the version that it answered. */
export async function answersAsGiven(
  { db }: Scope,
  { candidateId, answers }: typeof applications.$inferSelect,
  form: FormVersion | null,
): Promise<Given> {
  const { education = [], experience = [], links = [], fields: own = {} } = answers;
  const asked = form?.fields ?? [];
  const fileIds = filesAmong(asked, own);
  const stored = fileIds.length > 0 ? await db.select().from(files).where(isAnyOf(files.id, fileIds)) : [];
  const fields = asked.flatMap((field): Given["fields"] => {
    const [{ label, type }, values] = [field, own[field.key] ?? []];
    const file = stored.find(({ id }) => id === values[0]);
    const answer = file
      ? { name: file.name, url: `/api/v1/candidates/${candidateId}/files/${file.id}` }
      : shownAnswer(field, values);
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
