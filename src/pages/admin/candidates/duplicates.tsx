import { IconUsersGroup } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { type LikelyDuplicate, pairInput, suggestionQuery } from "~/features/records/schemas";
import { CandidateTabs, mergePath, RecordLink } from "~/features/records/ui/record-links";
import { ActionButton } from "~/ui/forms/action-button";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Group, TwoColumns } from "~/ui/kit/layout";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import { Tags } from "~/ui/tag";
import type { Route } from "./+types/duplicates";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<LikelyDuplicate>> {
  return loadListing(request, suggestionQuery, api.records.listLikelyDuplicates);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, { dismiss: withForm(pairInput, args.context.api.records.dismissDuplicate) });
}

export default function Duplicates({ loaderData: list }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title="Likely duplicates"
        lead="Records with the same name or phone number, under different addresses."
      >
        <ExportButton from="/api/v1/likely-duplicates/export" />
      </PageHeader>
      <CandidateTabs />
      <ListView
        list={list}
        searchLabel="Search by name or email"
        empty={
          <EmptyState icon={IconUsersGroup} title="No likely duplicates">
            To merge any other two records, open one of them and choose Merge.
          </EmptyState>
        }
      >
        <DataTable
          caption="Likely duplicates"
          rows={list.items}
          columns={{
            Records: ({ older, newer }) => (
              <TwoColumns from="sm" gap="sm">
                <RecordLink person={older} />
                <RecordLink person={newer} />
              </TwoColumns>
            ),
            "In common": ({ sameName, samePhone }) => (
              <Tags items={[sameName && "Name", samePhone && "Phone"].flatMap((sign) => sign || [])} />
            ),
            Actions: ({ older, newer }) => (
              <Group gap="xs" wrap="nowrap">
                <Button component={Link} to={mergePath(older.id, newer.id)} size="xs">
                  Compare
                </Button>
                <ActionButton intent="dismiss" values={{ id: older.id, otherId: newer.id }}>
                  Different people
                </ActionButton>
              </Group>
            ),
          }}
        />
      </ListView>
    </>
  );
}
