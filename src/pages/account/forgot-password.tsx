import type { ReactNode } from "react";
import { forgotPasswordInput } from "~/features/accounts/schemas";
import { ForgotPasswordForm } from "~/features/accounts/ui/door-forms";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/forgot-password";
import { doorSheet } from "./door-sheet";

export { clientAction } from "~/ui/forms/client-action";

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(forgotPasswordInput, args.context.api.passwords.requestPasswordReset));
}

export default function ForgotPassword(): ReactNode {
  return <ForgotPasswordForm frame={doorSheet("/forgot-password")} />;
}
