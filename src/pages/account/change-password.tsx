import type { ReactNode } from "react";
import { Link } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { ACCOUNT_PAGES } from "~/features/accounts/paths";
import { changePasswordInput } from "~/features/accounts/schemas";
import { NewPasswordFields } from "~/features/accounts/ui/new-password-fields";
import { useViewer } from "~/pages/viewer";
import { Trans, t } from "~/platform/macros";
import { ActionForm, useActionForm } from "~/ui/forms/action-form";
import { PasswordField } from "~/ui/forms/password-field";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { ThankYou } from "~/ui/forms/thank-you";
import { Box } from "~/ui/kit/box";
import { Button } from "~/ui/kit/button";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/change-password";

export { clientAction } from "~/ui/forms/client-action";

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(changePasswordInput, args.context.api.passwords.changePassword));
}

export default function ChangePassword(): ReactNode {
  const { role, email } = useViewer();
  const form = useActionForm();
  return (
    <>
      <PageHeader
        title={t`Change Password`}
        lead={t`Your other devices will be logged out.`}
        back={{ to: ACCOUNT_PAGES[role].view, label: t`My Account` }}
      />
      <Box maw="32rem">
        <Panel>
          <ActionForm form={form}>
            <input hidden readOnly value={email} autoComplete="username" />
            <PasswordField name="currentPassword" label={t`Current password`} autoComplete="current-password" />
            <NewPasswordFields submitLabel={t`Change Password`} gated />
          </ActionForm>
        </Panel>
      </Box>
      <ThankYou form={form} title={t`Your Password Has been changed`} text={t`You stay logged in on this device.`}>
        <Button component={Link} to={LANDING_PAGES[role]} size="md">
          <Trans>Home</Trans>
        </Button>
      </ThankYou>
    </>
  );
}
