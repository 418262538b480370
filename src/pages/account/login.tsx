import type { ReactNode } from "react";
import { redirect } from "react-router";
import { pageAfterSignIn } from "~/features/accounts/landing";
import { signInInput, type Viewer } from "~/features/accounts/schemas";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { CheckboxField, EmailField } from "~/ui/forms/fields";
import { PasswordField } from "~/ui/forms/password-field";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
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
  return submitForm(
    args,
    withForm(signInInput, async (input) => onward(args.request, (await args.context.api.auth.signIn(input)).user)),
  );
}

export default function Login(): ReactNode {
  return (
    <Sheet title="Log In" lead="For students, employers, universities and staff.">
      <ActionForm>
        <EmailField name="email" label="Email" autoComplete="username" />
        <PasswordField name="password" label="Password" autoComplete="current-password" />
        <CheckboxField name="rememberMe" label="Keep me logged in" />
        <SubmitButton size="md">Log In</SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
