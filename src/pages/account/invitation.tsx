import { TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { redirect } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { acceptInvitationInput, type Invitation } from "~/features/accounts/schemas";
import { NewPasswordFields } from "~/features/accounts/ui/new-password-fields";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/invitation";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<Invitation> {
  return api.accounts.getInvitation(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(acceptInvitationInput, async (input) => {
      const { user } = await args.context.api.accounts.acceptInvitation(input);
      return redirect(LANDING_PAGES[user.role]);
    }),
  );
}

export default function AcceptInvitation({ loaderData: { first, email } }: Route.ComponentProps): ReactNode {
  return (
    <Sheet title={`Welcome, ${first}`} lead="Choose a password to finish setting up your account.">
      <ActionForm>
        <TextInput label="Email" value={email} readOnly variant="filled" autoComplete="username" />
        <NewPasswordFields />
        <SubmitButton size="md">Set password and sign in</SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
