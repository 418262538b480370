import type { ReactNode } from "react";
import { redirect } from "react-router";
import { passwordByLinkInput } from "~/features/accounts/schemas";
import { ChoosePassword } from "~/features/accounts/ui/choose-password";
import type { Addressee } from "~/features/accounts/views";
import { t } from "~/platform/macros";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/reset-password";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<Addressee> {
  return api.passwords.getPasswordReset(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(passwordByLinkInput, async (input) => {
      await args.context.api.passwords.resetPassword(input);
      return redirect("/login?changed=password");
    }),
  );
}

export default function ResetPassword({ loaderData: { email } }: Route.ComponentProps): ReactNode {
  return (
    <ChoosePassword
      title={t`Choose a new password`}
      lead={t`Every device will be logged out.`}
      email={email}
      submitLabel={t`Change Password`}
    />
  );
}
