import { Button, Group } from "@mantine/core";
import { IconBuilding, IconPlus } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { inviteAgainInput, type Partner } from "~/features/accounts/schemas";
import { InviteAgain } from "~/features/accounts/ui/invitation-sent";
import { fullName } from "~/features/candidates/labels";
import { listQuery } from "~/platform/lists";
import { ROLE_LABELS } from "~/platform/roles";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { Person } from "~/ui/person";
import { EmptyState, PageHeader, Tag } from "~/ui/surfaces";
import type { Route } from "./+types/partners";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<Partner>> {
  return loadListing(request, listQuery, api.accounts.listPartners);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, {
    invite: withForm(inviteAgainInput, ({ userId }) => args.context.api.accounts.resendInvitation({ id: userId })),
  });
}

function AccountState({ partner }: { partner: Partner }): ReactNode {
  if (partner.hasPassword) return <Tag tone="good">Active</Tag>;
  return (
    <Group gap="xs">
      <Tag tone="warm">Invited</Tag>
      <InviteAgain userId={partner.id} />
    </Group>
  );
}

export default function Partners({ loaderData: list }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader title="Partners" lead="The people at the companies and universities that you work with.">
        <Button component={Link} to="/add_partner" leftSection={<IconPlus size={17} aria-hidden />}>
          Add Partner
        </Button>
      </PageHeader>
      <ListView
        list={list}
        searchLabel="Search by name, email or organization"
        empty={
          <EmptyState icon={IconBuilding} title="No partners yet">
            Invite a hiring manager, and they can browse the candidates that you make available.
          </EmptyState>
        }
      >
        <DataTable
          caption="Partners"
          rows={list.items}
          columns={{
            Name: (partner) => <Person name={fullName(partner)} detail={partner.email} />,
            Organization: ({ organization }) => organization,
            Type: ({ role }) => ROLE_LABELS[role],
            Account: (partner) => <AccountState partner={partner} />,
          }}
        />
      </ListView>
    </>
  );
}
