import type { ReactNode } from "react";
import { COMPANY_ROLES } from "~/features/accounts/labels";
import { memberQuery, teamMemberInput } from "~/features/accounts/schemas";
import { InviteeFields } from "~/features/accounts/ui/contact-fields";
import { InviteDialog } from "~/features/accounts/ui/invite-dialog";
import { MemberTable, STATE_FILTER } from "~/features/accounts/ui/member-table";
import type { Account, Member } from "~/features/accounts/views";
import { memberForms } from "~/pages/member-forms";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/team";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<Member>; account: Account }> {
  const account = await api.ownAccount.getAccount();
  return {
    list: await loadListing(request, memberQuery, api.accounts.listTeam),
    account,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { api } = args.context;
  return submitForm(args, {
    ...memberForms(args.context),
    add: withForm(teamMemberInput, api.accounts.inviteTeamMember),
  });
}

export default function Team({ loaderData: { list, account } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader title="Team" lead={`Managers at ${account.organization} share its requirements and HR users.`}>
        <ExportButton from="/api/v1/team/export" />
        <InviteDialog label="Invite a colleague">
          {(form) => (
            <ActionForm form={form}>
              <InviteeFields>
                <TextField name="title" label="Job title (optional)" autoComplete="off" />
              </InviteeFields>
              <SelectField
                name="role"
                label="Type"
                description="A manager finds and interviews candidates. An HR user takes over those who are accepted, for the offer and documents."
                options={optionsOf(COMPANY_ROLES)}
              />
              <SubmitButton size="md">Send invitation</SubmitButton>
            </ActionForm>
          )}
        </InviteDialog>
      </PageHeader>
      <ListView list={list} searchLabel="Search by name or email" filters={[STATE_FILTER]} empty={null}>
        <MemberTable members={list.items} of="Team" />
      </ListView>
    </>
  );
}
