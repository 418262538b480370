import type { ReactNode } from "react";
import { redirect } from "react-router";
import { ACCOUNT_PAGES } from "~/features/accounts/paths";
import { accountInput } from "~/features/accounts/schemas";
import { AccountForm } from "~/features/accounts/ui/account-form";
import type { Account } from "~/features/accounts/views";
import { t } from "~/platform/macros";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Box } from "~/ui/kit/box";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/edit-account";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ context: { api } }: Route.LoaderArgs): Promise<Account> {
  return api.ownAccount.getAccount();
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { ownAccount } = args.context.api;
  return submitForm(
    args,
    withForm(accountInput, async (input) => {
      await ownAccount.editAccount(input);
      return redirect(ACCOUNT_PAGES[(await ownAccount.getAccount()).role].view);
    }),
  );
}

export default function EditAccount({ loaderData: account }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title={account.role === "university" ? t`Edit Profile` : t`Edit Account`}
        back={{ to: ACCOUNT_PAGES[account.role].view, label: t`My Account` }}
      />
      <Box maw="44rem">
        <Panel>
          <AccountForm account={account} />
        </Panel>
      </Box>
    </>
  );
}
