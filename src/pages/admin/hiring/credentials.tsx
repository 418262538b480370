import { IconCertificate } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { credentialLine } from "~/features/candidates/ui/credential-list";
import { CREDENTIAL_STATES, CREDENTIALS_PAGE } from "~/features/credentials/labels";
import { credentialQuery, type OutsideCredential } from "~/features/credentials/schemas";
import { CredentialDecisions, CredentialProof, CredentialTag } from "~/features/credentials/ui/credential-parts";
import { JobsTabs } from "~/pages/employer/jobs-tabs";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm } from "~/ui/forms/submit-form";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { PageButton, useMay } from "~/ui/rights";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/credentials";
import { credentialForms } from "./decision-forms";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<OutsideCredential>> {
  return loadListing(request, credentialQuery, api.credentials.listCredentials);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, credentialForms(args.context));
}

export default function Credentials({ loaderData: list }: Route.ComponentProps): ReactNode {
  const manages = useMay()("hiring.manage");
  return (
    <>
      <PageHeader
        title="Outside credentials"
        lead="One that you confirm is shown to employers, and counts as earned evidence in matching until it expires."
      >
        <ExportButton from="/api/v1/credentials/export" />
        <PageButton to={`${CREDENTIALS_PAGE}/import`} variant="default">
          Import
        </PageButton>
      </PageHeader>
      <JobsTabs />
      <ListView
        list={list}
        searchLabel="Search by person or credential"
        filters={[filterOf("state", "Status", "Any status", CREDENTIAL_STATES)]}
        empty={
          <EmptyState icon={IconCertificate} title="No credentials yet">
            Students add their own, with proof. You can add one on a record, or import a sheet.
          </EmptyState>
        }
      >
        <DataTable
          caption="Outside credentials"
          rows={list.items}
          wide="Credential"
          columns={{
            Person: ({ candidate }) => <Link to={recordPath(candidate.id, "hiring")}>{candidate.name}</Link>,
            Credential: (one) => (
              <div style={{ overflowWrap: "anywhere" }}>
                <strong>{one.name}</strong>
                <Text size="sm" c="dimmed">
                  {credentialLine(one)} <CredentialProof {...one} />
                </Text>
              </div>
            ),
            Status: ({ state }) => (
              <div style={{ width: "max-content" }}>
                <CredentialTag state={state} />
              </div>
            ),
            Actions:
              manages &&
              ((one) => (
                <Group gap={6} wrap="nowrap">
                  <CredentialDecisions stored={one} />
                </Group>
              )),
          }}
        />
      </ListView>
    </>
  );
}
