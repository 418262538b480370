import { Button, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Grants } from "~/features/accounts/grant-schemas";
import { grantInput } from "~/features/accounts/grant-schemas";
import { COMPANY_ROLES, STAFF_ROLES } from "~/features/accounts/labels";
import { TWO_STEP_PAGE } from "~/features/accounts/landing";
import { byUserId, memberQuery, teamMemberInput, twoStepPolicyInput } from "~/features/accounts/schemas";
import { InviteeFields } from "~/features/accounts/ui/contact-fields";
import { GrantsPanel } from "~/features/accounts/ui/grants-panel";
import { InviteDialog } from "~/features/accounts/ui/invite-dialog";
import { MemberTable, STATE_FILTER } from "~/features/accounts/ui/member-table";
import type { Account, Member } from "~/features/accounts/views";
import { memberForms } from "~/pages/member-forms";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/team";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<Member>; account: Account; grants: Grants | null }> {
  const account = await api.ownAccount.getAccount();
  return {
    list: await loadListing(request, memberQuery, api.accounts.listTeam),
    account,
    grants: account.role === "admin" ? await api.selfIdentification.listGrants() : null,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { api } = args.context;
  return submitForm(args, {
    ...memberForms(args.context),
    add: withForm(teamMemberInput, api.accounts.inviteTeamMember),
    grant: withForm(grantInput, api.selfIdentification.grantAnswers),
    revoke: withForm(byUserId, api.selfIdentification.revokeAnswers),
    policy: withForm(twoStepPolicyInput, api.twoStep.setTwoStepPolicy),
  });
}

function TwoStepPolicy({ twoStep }: Pick<Account, "twoStep">): ReactNode {
  return (
    <Panel title="Two-step sign-in">
      <InstantSwitch intent="policy" name="required" label="Require it of every admin" checked={twoStep.required} />
      <Text size="sm" c="dimmed">
        An admin without it can then do nothing but set it up.{" "}
        {!twoStep.enabled && <Link to={TWO_STEP_PAGE}>Set up your own first.</Link>}
      </Text>
    </Panel>
  );
}

export default function Team({ loaderData: { list, account, grants } }: Route.ComponentProps): ReactNode {
  const isAdmin = account.role === "admin";
  const title = isAdmin ? "Staff" : "Team";
  const lead = isAdmin
    ? "An admin runs the whole school. An instructor has the roster, grades and events of their cohorts."
    : `Managers at ${account.organization} share its requirements and HR users.`;
  return (
    <>
      <PageHeader title={title} lead={lead}>
        {isAdmin && (
          <Button component={Link} to="/admin/api-keys" variant="default">
            API keys
          </Button>
        )}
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
                description={
                  isAdmin
                    ? "Give an instructor their cohorts on each cohort's page."
                    : "A manager finds and interviews candidates. An HR user takes over those who are accepted, for the offer and documents."
                }
                options={optionsOf(isAdmin ? STAFF_ROLES : COMPANY_ROLES)}
              />
              <SubmitButton size="md">Send invitation</SubmitButton>
            </ActionForm>
          )}
        </InviteDialog>
      </PageHeader>
      <ListView list={list} searchLabel="Search by name or email" filters={[STATE_FILTER]} empty={null}>
        <MemberTable members={list.items} of={title} />
      </ListView>
      {isAdmin && <TwoStepPolicy twoStep={account.twoStep} />}
      {grants && <GrantsPanel grants={grants} />}
    </>
  );
}
