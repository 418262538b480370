import { IconMailQuestion } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { redirect } from "react-router";
import { ACCOUNT_PAGES } from "~/features/accounts/paths";
import type { Addressee } from "~/features/accounts/views";
import { byToken } from "~/platform/fields";
import { Trans, t } from "~/platform/macros";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/confirm-email";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<Addressee> {
  return api.ownAccount.getAddressChange(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { api } = args.context;
  return submitForm(
    args,
    withForm(byToken, async (input) => {
      await api.ownAccount.confirmAddressChange(input);
      const { user } = await api.auth.getSession();
      return redirect(user ? ACCOUNT_PAGES[user.role].view : "/login?changed=email");
    }),
  );
}

export default function ConfirmEmail({ loaderData: { first, email } }: Route.ComponentProps): ReactNode {
  return (
    <Sheet
      icon={IconMailQuestion}
      title={t`Confirm your new address`}
      lead={t`${first}, you will log in with ${email} from now on.`}
    >
      <ActionForm>
        <SubmitButton size="md">
          <Trans>Confirm this address</Trans>
        </SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
