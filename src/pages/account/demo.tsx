import type { ReactNode } from "react";
import { redirect } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { signInInput } from "~/features/accounts/schemas";
import { DemoRoles } from "~/features/accounts/ui/demo-roles";
import { t } from "~/platform/macros";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/demo";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<string[]> {
  return (await api.auth.listDemoAccounts()).names;
}

/** An ordinary sign-in, with the password that the demo publishes. */
export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { signIn } = args.context.api.auth;
  return submitForm(args, {
    enter: withForm(signInInput, async (input) => redirect(LANDING_PAGES[(await signIn(input)).user.role])),
  });
}

export default function Demo({ loaderData }: Route.ComponentProps): ReactNode {
  return (
    <Sheet wide title={t`Look around`} lead={t`Choose whom to be. The bar at the top brings you back here.`}>
      <DemoRoles available={loaderData} />
    </Sheet>
  );
}
