import type { ReactNode } from "react";
import { Link, redirect, redirectDocument } from "react-router";
import { PROVIDER_RETURN } from "~/features/accounts/paths";
import { secondStepInput } from "~/features/accounts/schemas";
import { SecondStepField } from "~/features/accounts/ui/door-forms";
import { pathOf } from "~/pages/own-address";
import { Trans, t } from "~/platform/macros";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { isRefusal } from "~/ui/forms/refusal";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/provider";

export { clientAction } from "~/ui/forms/client-action";

/** It sends the browser to the provider, and takes it back. A failure is shown, and otherwise the code is asked for. */
export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<Response | { failure: string | null }> {
  const { searchParams } = new URL(request.url);
  try {
    if (pathOf(request) !== PROVIDER_RETURN) {
      const next = searchParams.get("next")?.slice(0, 1000);
      return redirectDocument((await api.auth.startProviderSignIn({ next })).url);
    }
    const { next } = await api.auth.finishProviderSignIn({ query: String(searchParams) });
    return next ? redirect(next) : { failure: null };
  } catch (thrown) {
    if (!isRefusal(thrown)) throw thrown;
    return { failure: thrown.data.message };
  }
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(secondStepInput, async (input) => redirect((await args.context.api.auth.giveProviderCode(input)).next)),
  );
}

export default function ProviderSignIn({ loaderData: { failure } }: Route.ComponentProps): ReactNode {
  if (failure) {
    return (
      <Sheet title={t`That did not work`} lead={failure}>
        <Button component={Link} to="/login" size="md">
          <Trans>Back to Log In</Trans>
        </Button>
      </Sheet>
    );
  }
  return (
    <Sheet title={t`One more step`}>
      <ActionForm>
        <SecondStepField />
        <SubmitButton size="md">
          <Trans>Log In</Trans>
        </SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
