import type { ReactNode } from "react";
import { redirect } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { type EditableRecord, editInput, type UniversitySuggestion } from "~/features/records/schemas";
import { RecordForm } from "~/features/records/ui/record-form";
import { ALL_CANDIDATES } from "~/features/records/ui/record-links";
import { fullName } from "~/platform/names";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/edit";
import { type FormChoices, loadFormChoices } from "./choices";

export { clientAction } from "~/ui/forms/client-action";

interface Editing extends FormChoices {
  record: EditableRecord;
  suggestion: UniversitySuggestion | undefined;
}

export async function loader({ request, context }: Route.LoaderArgs): Promise<Editing> {
  const id = new URL(request.url).searchParams.get("id");
  if (!id) throw redirect(ALL_CANDIDATES.to);
  const record = await context.api.records.getEditableRecord({ id });
  const [suggestion] = (await context.api.records.listUniversitySuggestions({ candidateId: id })).items;
  return { record, suggestion, ...(await loadFormChoices(context)) };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const save = withForm(editInput, async (input) => {
    await args.context.api.records.editCandidate(input);
    return redirect(recordPath(input.id));
  });
  return submitForm(args, save);
}

export default function EditCandidate({ loaderData }: Route.ComponentProps): ReactNode {
  const { id, details } = loaderData.record;
  return (
    <>
      <PageHeader title="Edit Candidate" back={{ to: recordPath(id), label: fullName(details) }} />
      <RecordForm key={id} {...loaderData} />
    </>
  );
}
