import type { ReactNode } from "react";
import { redirect, useSearchParams } from "react-router";
import { pageAfterSignIn } from "~/features/accounts/landing";
import { signInInput } from "~/features/accounts/schemas";
import { DOORS, SignInForm, SignInLinks } from "~/features/accounts/ui/door-forms";
import type { Viewer } from "~/features/accounts/views";
import { Trans } from "~/platform/macros";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Notice } from "~/ui/notice";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/login";

export { clientAction } from "~/ui/forms/client-action";

function onward(request: Request, { role }: Viewer): Response {
  return redirect(pageAfterSignIn(role, new URL(request.url).searchParams.get("next")));
}

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Response | null> {
  const { user } = await api.auth.getSession();
  return user && onward(request, user);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { signIn } = args.context.api.auth;
  return submitForm(args, {
    "": withForm(signInInput, async (input) => onward(args.request, (await signIn(input)).user)),
    resume: withForm(signInInput, signIn),
  });
}

export default function Login(): ReactNode {
  const [params] = useSearchParams();
  return (
    <Sheet {...DOORS["/login"]}>
      {params.get("changed") === "password" && (
        <Notice tone="good">
          <Trans>Your Password Has been changed</Trans>
        </Notice>
      )}
      {params.get("changed") === "email" && (
        <Notice tone="good">
          <Trans>Your new address is confirmed.</Trans>
        </Notice>
      )}
      <SignInForm next={params.get("next")} />
      <SignInLinks />
    </Sheet>
  );
}
