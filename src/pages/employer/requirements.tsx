import { Button } from "@mantine/core";
import { IconClipboardList } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type Requirement, requirementForm } from "~/features/talent/schemas";
import { RequirementForm } from "~/features/talent/ui/requirement-form";
import { useViewer } from "~/pages/visit";
import { byId } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { AddDialog } from "~/ui/form-dialog";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton, ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { EmptyState, PageHeader, Tags } from "~/ui/surfaces";
import type { Route } from "./+types/requirements";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<Requirement>> {
  return loadListing(request, listQuery, api.talent.listRequirements);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { addRequirement, deleteRequirement } = args.context.api.talent;
  return submitForm(args, {
    add: withForm(requirementForm, addRequirement),
    delete: withForm(byId, deleteRequirement),
  });
}

function DeleteButton({ id }: { id: string }): ReactNode {
  return (
    <ConfirmDialog
      intent="delete"
      question="Are you sure you want to delete the requirement?"
      confirmLabel="Delete"
      destructive
      trigger={(open) => (
        <Button variant="default" size="xs" onClick={open}>
          Delete
        </Button>
      )}
    >
      <input type="hidden" name="id" value={id} />
    </ConfirmDialog>
  );
}

export default function Requirements({ loaderData: list }: Route.ComponentProps): ReactNode {
  const { role, organization } = useViewer();
  const manages = role === "employer";
  return (
    <>
      <PageHeader title="Hiring Requirements" lead={`The roles that ${organization} is filling.`}>
        <ExportButton from="/api/v1/requirements/export" />
        {manages && <AddDialog label="Add requirement">{(close) => <RequirementForm onDone={close} />}</AddDialog>}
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
        <DataTable
          caption="Hiring requirements"
          rows={list.items}
          columns={{
            Position: ({ position }) => <strong>{position}</strong>,
            Location: ({ location }) => location,
            Duration: ({ timeline }) => timeline,
            "Positions Available": ({ openings }) => openings,
            Skills: ({ skills }) => skills.length > 0 && <Tags items={skills} />,
            Actions: manages && (({ id }) => <DeleteButton id={id} />),
          }}
        />
      </ListView>
    </>
  );
}
