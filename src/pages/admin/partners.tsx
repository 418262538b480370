import { IconBuilding, IconPlus } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { approvalInput, partnerQuery } from "~/features/accounts/schemas";
import { MemberTable, STATE_FILTER } from "~/features/accounts/ui/member-table";
import { usePartnerTypes } from "~/features/accounts/ui/partner-form";
import { WaitingOrganizations } from "~/features/accounts/ui/waiting-organizations";
import type { Member, WaitingOrganization } from "~/features/accounts/views";
import { memberForms } from "~/pages/member-forms";
import { loadRights } from "~/pages/viewer";
import { formatCount } from "~/platform/ratio";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { Notice } from "~/ui/notice";
import { PageButton } from "~/ui/rights";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/partners";
import { PartnerTabs } from "./partners/partner-tabs";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context,
}: Route.LoaderArgs): Promise<{ list: Listing<Member>; waiting: WaitingOrganization[]; unlinked: number }> {
  const { api } = context;
  const may = await loadRights(context);
  return {
    list: await loadListing(request, partnerQuery, api.accounts.listPartners),
    waiting: may("partners.logins") ? (await api.accounts.listWaitingOrganizations()).items : [],
    unlinked:
      may("partners.logins") && may("people.edit")
        ? (await api.records.listUniversitySuggestions({ pageSize: 1 })).total
        : 0,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, {
    ...memberForms(args.context),
    approval: withForm(approvalInput, args.context.api.accounts.decideOnOrganization),
  });
}

export default function Partners({ loaderData: { list, waiting, unlinked } }: Route.ComponentProps): ReactNode {
  const types = usePartnerTypes();
  return (
    <>
      <PageHeader title="Partners" lead="The people at the organizations that you work with.">
        <ExportButton from="/api/v1/partners/export" />
        <PageButton to="/add_partner" leftSection={<IconPlus size={17} aria-hidden />}>
          Add Partner
        </PageButton>
      </PageHeader>
      <PartnerTabs />
      <WaitingOrganizations organizations={waiting} />
      {unlinked > 0 && (
        <Notice title="A university sees only the students who are linked to it">
          Not linked yet, though their education names one of your universities: {formatCount(unlinked)}.{" "}
          <Link to="/admin/candidates/universities">Link them</Link>
        </Notice>
      )}
      <ListView
        list={list}
        searchLabel="Search partners"
        filters={[filterOf("role", "Type", "All types", types), STATE_FILTER]}
        empty={
          <EmptyState icon={IconBuilding} title="No partners yet">
            Invite a hiring manager, and they can browse the candidates that you make available.
          </EmptyState>
        }
      >
        <MemberTable members={list.items} of="Partners" />
      </ListView>
    </>
  );
}
