import { type ReactNode, useState } from "react";
import { useLocation } from "react-router";
import { partnerInput } from "~/features/accounts/schemas";
import { InvitationSent } from "~/features/accounts/ui/invitation-sent";
import { PartnerForm } from "~/features/accounts/ui/partner-form";
import type { Organization, SentInvitation } from "~/features/accounts/views";
import { useActionForm } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Box } from "~/ui/kit/box";
import { Group } from "~/ui/kit/layout";
import { Notice } from "~/ui/notice";
import { PageButton, PageLink } from "~/ui/rights";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/add-partner";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<Organization[]> {
  return (await api.accounts.listOrganizations()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(partnerInput, args.context.api.accounts.addPartner));
}

function Invite({ organizations }: { organizations: Organization[] }): ReactNode {
  const form = useActionForm<SentInvitation>();
  const [role, setRole] = useState("");
  if (!form.result) return <PartnerForm form={form} organizations={organizations} role={role} onRole={setRole} />;
  return (
    <>
      <InvitationSent invitation={form.result} />
      {role === "university" && (
        <Notice title="A university sees only the students who are linked to it">
          <PageLink to="/admin/candidates/universities">Link its students</PageLink>, starting with those whose
          education names it.
        </Notice>
      )}
      <Group>
        <PageButton to="/view_partners">Done</PageButton>
        <PageButton to="/add_partner" variant="default">
          Add another
        </PageButton>
      </Group>
    </>
  );
}

export default function AddPartner({ loaderData }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title="Add Partner"
        lead="They get a link to choose their own password."
        back={{ to: "/view_partners", label: "Partners" }}
      />
      <Box maw="44rem">
        <Panel>
          <Invite key={useLocation().key} organizations={loaderData} />
        </Panel>
      </Box>
    </>
  );
}
