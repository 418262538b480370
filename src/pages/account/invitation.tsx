import type { ReactNode } from "react";
import { redirect, redirectDocument } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { passwordByLinkInput, providerStartInput } from "~/features/accounts/schemas";
import { ChoosePassword } from "~/features/accounts/ui/choose-password";
import type { Addressee } from "~/features/accounts/views";
import { pathOf } from "~/pages/own-address";
import { Trans, t } from "~/platform/macros";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Divider } from "~/ui/kit/layout";
import { useSchool } from "~/ui/school";
import type { Route } from "./+types/invitation";

export { clientAction } from "~/ui/forms/client-action";

const isActivation = (request: Request): boolean => pathOf(request) === "/activate/:token";

export function loader({ request, params, context: { api } }: Route.LoaderArgs): Promise<Addressee> {
  return isActivation(request) ? api.accounts.getRegistration(params) : api.accounts.getInvitation(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { accounts } = args.context.api;
  const accept = isActivation(args.request) ? accounts.activateRegistration : accounts.acceptInvitation;
  return submitForm(args, {
    "": withForm(passwordByLinkInput, async (input) => redirect(LANDING_PAGES[(await accept(input)).user.role])),
    provider: withForm(providerStartInput, async (input) =>
      redirectDocument((await args.context.api.auth.startProviderSignIn(input)).url),
    ),
  });
}

export default function FirstPassword({
  loaderData: { first, email, mayUseProvider },
}: Route.ComponentProps): ReactNode {
  const { staffSignIn } = useSchool();
  return (
    <ChoosePassword
      title={t`Welcome, ${first}`}
      lead={mayUseProvider ? t`Choose how you will log in.` : t`Choose a password to finish setting up your account.`}
      email={email}
      submitLabel={t`Set password and sign in`}
    >
      {mayUseProvider && (
        <>
          <ActionForm intent="provider">
            <SubmitButton size="md">
              <Trans>Continue with {staffSignIn}</Trans>
            </SubmitButton>
          </ActionForm>
          <Divider label={t`or with a password`} />
        </>
      )}
    </ChoosePassword>
  );
}
