import { IconBuildingCommunity } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type BulkResults, suggestionQuery, type UniversitySuggestion } from "~/features/records/schemas";
import { BulkReport } from "~/features/records/ui/bulk-report";
import { CandidateTabs, RecordLink } from "~/features/records/ui/record-links";
import { fullName } from "~/platform/names";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { type FormReply, submitForm } from "~/ui/forms/submit-form";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { SelectionBar, useSelection } from "~/ui/lists/selection";
import { PageLink } from "~/ui/rights";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/universities";
import { bulkForm } from "./choices";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<UniversitySuggestion>> {
  return loadListing(request, suggestionQuery, api.records.listUniversitySuggestions);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, bulkForm(args.context));
}

export default function UniversityLinks({ loaderData: list }: Route.ComponentProps): ReactNode {
  const selection = useSelection(list.items, fullName);
  const form = useActionForm<BulkResults>();
  const ids = selection.selected.map(({ id }) => id).join(",");
  return (
    <>
      <PageHeader
        title="Suggested universities"
        lead="People whose education names a partner university, and who are not linked to one. A university sees those who are linked and have consented."
      >
        <ExportButton from="/api/v1/university-suggestions/export" />
      </PageHeader>
      <CandidateTabs />
      <BulkReport result={form.result} />
      <ListView
        list={list}
        searchLabel="Search by name or email"
        empty={
          <EmptyState icon={IconBuildingCommunity} title="Nothing to suggest">
            Suggestions appear when somebody's education names a university among your{" "}
            <PageLink to="/view_partners">partners</PageLink>.
          </EmptyState>
        }
      >
        <SelectionBar selection={selection}>
          <ActionForm form={form} values={{ action: "university", universityId: "suggested", ids }}>
            <SubmitButton>Link as suggested</SubmitButton>
          </ActionForm>
        </SelectionBar>
        <DataTable
          caption="Suggested universities"
          rows={list.items}
          selection={selection}
          columns={{
            Name: (person) => <RecordLink person={person} />,
            "They wrote": ({ institution }) => institution,
            Suggestion: ({ university, exact }) => (
              <>
                {university} {!exact && <Tag tone="warm">Similar name</Tag>}
              </>
            ),
            Consent: ({ consented }) => (
              <Text size="sm" c={consented ? undefined : "dimmed"}>
                {consented ? "Given" : "Not given"}
              </Text>
            ),
          }}
        />
      </ListView>
    </>
  );
}
