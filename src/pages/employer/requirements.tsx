import { IconClipboardList } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type Requirement, requirementEditForm, requirementForm } from "~/features/talent/schemas";
import { RequirementForm } from "~/features/talent/ui/requirement-form";
import { RequirementTable } from "~/features/talent/ui/requirement-table";
import { useViewer } from "~/pages/viewer";
import { byId } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { AddDialog } from "~/ui/form-dialog";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/requirements";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<Requirement>; positions: string[] }> {
  return {
    list: await loadListing(request, listQuery, api.talent.listRequirements),
    positions: [...new Set((await api.training.listProgrammes()).items.map(({ position }) => position))],
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { addRequirement, deleteRequirement } = args.context.api.talent;
  return submitForm(args, {
    add: withForm(requirementForm, addRequirement),
    edit: withForm(requirementEditForm, args.context.api.finding.editRequirement),
    delete: withForm(byId, deleteRequirement),
  });
}

export default function Requirements({ loaderData: { list, positions } }: Route.ComponentProps): ReactNode {
  const { role, organization } = useViewer();
  const manages = role === "employer";
  return (
    <>
      <PageHeader title="Hiring Requirements" lead={`The roles that ${organization} is filling.`}>
        <ExportButton from="/api/v1/requirements/export" />
        {manages && (
          <AddDialog label="Add requirement">
            {(close) => <RequirementForm positions={positions} onDone={close} />}
          </AddDialog>
        )}
      </PageHeader>
      <ListView
        list={list}
        searchLabel="Search by position, location or skill"
        empty={
          <EmptyState icon={IconClipboardList} title="No requirements yet">
            {manages ? "Add the roles that you want to fill." : "They appear here when a hiring manager adds them."}
          </EmptyState>
        }
      >
        <RequirementTable requirements={list.items} positions={positions} editable={manages} />
      </ListView>
    </>
  );
}
