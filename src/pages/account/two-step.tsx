import type { ReactNode } from "react";
import { ACCOUNT_PAGES } from "~/features/accounts/paths";
import { passwordProofInput, twoStepCodeInput } from "~/features/accounts/schemas";
import { NoPassword } from "~/features/accounts/ui/no-password";
import { TwoStepSettings } from "~/features/accounts/ui/two-step";
import type { Account } from "~/features/accounts/views";
import { t } from "~/platform/macros";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Stack } from "~/ui/kit/layout";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/two-step";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ context: { api } }: Route.LoaderArgs): Promise<Account> {
  return api.ownAccount.getAccount();
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { twoStep } = args.context.api;
  return submitForm(args, {
    start: withForm(passwordProofInput, twoStep.startTwoStepSetup),
    enable: withForm(twoStepCodeInput, twoStep.enableTwoStep),
    renew: withForm(passwordProofInput, twoStep.renewRecoveryCodes),
    disable: withForm(passwordProofInput, twoStep.disableTwoStep),
  });
}

export default function TwoStep({ loaderData: account }: Route.ComponentProps): ReactNode {
  const held = account.twoStep.required && !account.twoStep.enabled;
  return (
    <>
      <PageHeader
        title={t`Two-step sign-in`}
        {...(!held && { back: { to: ACCOUNT_PAGES[account.role].view, label: t`My Account` } })}
      />
      <Stack maw="36rem">
        {account.hasPassword ? <TwoStepSettings account={account} /> : <NoPassword email={account.email} />}
      </Stack>
    </>
  );
}
