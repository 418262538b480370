import { IconMailCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { privacyLinkInput } from "~/features/privacy/schemas";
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
        title="Check your mail"
        lead="If we hold anything under that address, a link is on its way. It works for 24 hours."
      >
        <a href="/your-data">Try another address</a>
      </Sheet>
    );
  }
  return (
    <Sheet
      title="Your data"
      lead="See what we hold about you and who has looked at it, download it, or ask us to erase it. You need no account."
    >
      <ActionForm form={form}>
        <EmailField name="email" label="Email" description="The address that you applied, paid or wrote to us with." />
        <Honeypot />
        <SubmitButton size="md">Mail me a link</SubmitButton>
      </ActionForm>
      <Link to="/privacy-policy">Read the privacy policy</Link>
    </Sheet>
  );
}
