import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { registrationInput } from "~/features/accounts/schemas";
import { RegistrationForm } from "~/features/accounts/ui/door-forms";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/register";
import { doorSheet } from "./door-sheet";

export { clientAction } from "~/ui/forms/client-action";

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(registrationInput, args.context.api.accounts.register));
}

export default function Register(): ReactNode {
  const [params] = useSearchParams();
  return <RegistrationForm role={params.get("as")} frame={doorSheet("/register")} />;
}
