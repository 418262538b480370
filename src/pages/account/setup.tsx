import type { ReactNode } from "react";
import { redirect } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { setupInput } from "~/features/accounts/schemas";
import { NewPasswordFields } from "~/features/accounts/ui/new-password-fields";
import { IdentityFields } from "~/features/candidates/ui/identity-fields";
import { ActionForm } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { TimeZoneField } from "~/ui/forms/time-zone-field";
import { useViewerZone } from "~/ui/instant";
import { Stack } from "~/ui/kit/layout";
import { Title } from "~/ui/kit/text";
import { FieldGroup, Radio } from "~/ui/kit/ticks";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/setup";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<{ ok: true }> {
  return api.accounts.checkSetupLink(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(setupInput, async (input) => {
      await args.context.api.accounts.completeSetup(input);
      return redirect(LANDING_PAGES.admin);
    }),
  );
}

/** Only the first admin sees it. @english */
export default function Setup(): ReactNode {
  return (
    <Sheet title="Set up your school" lead="Name the school and make its first admin account.">
      <ActionForm>
        <TextField name="schoolName" label="School name" autoComplete="organization" />
        <TimeZoneField initial={useViewerZone()} />
        <FieldGroup label="How to begin">
          <Stack gap="sm" mt="xs">
            <Radio
              name="start"
              defaultChecked
              value="blank"
              label="Start blank"
              description="You add your own programs, pages and questions."
            />
            <Radio
              name="start"
              value="example"
              label="Keep the example"
              description="Two software programs, with their website, forms and assessments, to change or remove."
            />
          </Stack>
        </FieldGroup>
        <Title order={2} mt="xs">
          Your account
        </Title>
        <IdentityFields prefill={{}} />
        <NewPasswordFields submitLabel="Create the school" />
      </ActionForm>
    </Sheet>
  );
}
