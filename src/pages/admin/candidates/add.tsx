import type { ReactNode } from "react";
import { redirect } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { recordInput } from "~/features/records/schemas";
import { RecordForm } from "~/features/records/ui/record-form";
import { ALL_CANDIDATES } from "~/features/records/ui/record-links";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/add";
import { type FormChoices, loadFormChoices } from "./choices";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ context }: Route.LoaderArgs): Promise<FormChoices> {
  return loadFormChoices(context);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { addCandidate } = args.context.api.records;
  return submitForm(
    args,
    withForm(recordInput, async (input) => redirect(recordPath((await addCandidate(input)).id))),
  );
}

export default function AddCandidate({ loaderData }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title="Add Candidate"
        lead="Only the name, email and program are needed. The address counts as confirmed, so check it."
        back={ALL_CANDIDATES}
      />
      <RecordForm {...loaderData} />
    </>
  );
}
