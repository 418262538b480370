import { IconMailCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { privacyLinkInput } from "~/features/privacy/schemas";
import { Trans, t } from "~/platform/macros";
import { ownPath } from "~/platform/speech";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { EmailField, Honeypot } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/your-data";

export { clientAction } from "~/ui/forms/client-action";

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(privacyLinkInput, args.context.api.ownData.requestPrivacyLink));
}

export default function YourData(): ReactNode {
  const form = useActionForm();
  if (form.result) {
    return (
      <Sheet
        icon={IconMailCheck}
        title={t`Check your mail`}
        lead={t`If we hold anything under that address, a link is on its way. It works for 24 hours.`}
      >
        <a href={ownPath("/your-data")}>
          <Trans>Try another address</Trans>
        </a>
      </Sheet>
    );
  }
  return (
    <Sheet
      title={t`Your data`}
      lead={t`See what we hold about you and who has looked at it, download it, or ask us to erase it. You need no account.`}
    >
      <ActionForm form={form}>
        <EmailField
          name="email"
          label={t`Email`}
          description={t`The address that you applied, paid or wrote to us with.`}
        />
        <Honeypot />
        <SubmitButton size="md">
          <Trans>Mail me a link</Trans>
        </SubmitButton>
      </ActionForm>
      <Link to="/privacy-policy">
        <Trans>Read the privacy policy</Trans>
      </Link>
    </Sheet>
  );
}
