import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Grants } from "~/features/accounts/grant-schemas";
import { grantInput } from "~/features/accounts/grant-schemas";
import { TWO_STEP_PAGE } from "~/features/accounts/paths";
import { appointmentInput } from "~/features/accounts/role-schemas";
import { byUserId, memberQuery, teamMemberInput, twoStepPolicyInput } from "~/features/accounts/schemas";
import type { AppointmentChoices } from "~/features/accounts/ui/appointment";
import { AppointmentFields, MemberRoles } from "~/features/accounts/ui/appointment";
import { InviteeFields } from "~/features/accounts/ui/contact-fields";
import { GrantsPanel } from "~/features/accounts/ui/grants-panel";
import { InviteDialog } from "~/features/accounts/ui/invite-dialog";
import { MemberTable, STATE_FILTER } from "~/features/accounts/ui/member-table";
import type { Account, Member } from "~/features/accounts/views";
import { campusOptions } from "~/features/school/ui/cohort-options";
import { memberForms } from "~/pages/member-forms";
import { loadRights } from "~/pages/viewer";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Text } from "~/ui/kit/text";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { Panel } from "~/ui/surfaces";
import type { Route } from "./+types/staff";
import { StaffHeader } from "./staff-header";

export { clientAction } from "~/ui/forms/client-action";

interface StaffPage {
  list: Listing<Member>;
  choices: AppointmentChoices;
  account: Account;
  grants: Grants | null;
}

export async function loader({ request, context }: Route.LoaderArgs): Promise<StaffPage> {
  const { api } = context;
  const may = await loadRights(context);
  const programmes = (await api.training.listProgrammes({ withArchived: true })).items;
  return {
    list: await loadListing(request, memberQuery, api.accounts.listTeam),
    choices: {
      roles: (await api.staff.listRoles()).items,
      campuses: campusOptions((await api.school.listCampuses()).items),
      programmes: programmes.map(({ code, name }) => ({ value: code, label: name })),
    },
    account: await api.ownAccount.getAccount(),
    grants: may("answers.grant") ? await api.selfIdentification.listGrants() : null,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { api } = args.context;
  return submitForm(args, {
    ...memberForms(args.context),
    add: withForm(teamMemberInput, api.accounts.inviteTeamMember),
    roles: withForm(appointmentInput, api.staff.setRoles),
    grant: withForm(grantInput, api.selfIdentification.grantAnswers),
    revoke: withForm(byUserId, api.selfIdentification.revokeAnswers),
    policy: withForm(twoStepPolicyInput, api.twoStep.setTwoStepPolicy),
  });
}

function TwoStepPolicy({ twoStep }: Pick<Account, "twoStep">): ReactNode {
  return (
    <Panel title="Two-step sign-in">
      <InstantSwitch intent="policy" name="required" label="Require it of staff" checked={twoStep.required} />
      <Text size="sm" c="dimmed">
        Whoever lacks it can then do nothing but set it up. Those who are only instructors are left out.{" "}
        {!twoStep.enabled && <Link to={TWO_STEP_PAGE}>Set up your own first.</Link>}
      </Text>
    </Panel>
  );
}

export default function Staff({ loaderData: { list, choices, account, grants } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <StaffHeader title="Staff" lead="Each person can do what their roles allow, at every campus or only at theirs.">
        <ExportButton from="/api/v1/team/export" />
        <InviteDialog label="Invite a colleague">
          {(form) => (
            <ActionForm form={form}>
              <InviteeFields>
                <TextField name="title" label="Job title (optional)" autoComplete="off" />
              </InviteeFields>
              <AppointmentFields choices={choices} />
              <SubmitButton size="md">Send invitation</SubmitButton>
            </ActionForm>
          )}
        </InviteDialog>
      </StaffHeader>
      <ListView list={list} searchLabel="Search by name or email" filters={[STATE_FILTER]} empty={null}>
        <MemberTable
          members={list.items}
          of="Staff"
          type={(member) => <MemberRoles member={member} choices={choices} />}
        />
      </ListView>
      {grants && (
        <>
          <TwoStepPolicy twoStep={account.twoStep} />
          <GrantsPanel grants={grants} />
        </>
      )}
    </>
  );
}
