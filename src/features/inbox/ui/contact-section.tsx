import type { ReactNode } from "react";
import { useLocation } from "react-router";
import { VISITOR_TYPES } from "~/features/inbox/labels";
import { ContactDetails } from "~/features/site/ui/contact-details";
import { FormCard, Section } from "~/features/site/ui/sections";
import { Trans, t } from "~/platform/macros";
import { ActionForm, FieldRow, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { EmailField, Honeypot, optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import { ThankYou } from "~/ui/forms/thank-you";
import { CloseOverlayButton } from "~/ui/overlay";
import { usePart } from "~/ui/school";

interface ContactSectionProps {
  title: string | undefined;
  lead: string | undefined;
  /** Makes it a partner's message, and is the first answer to who they are. */
  partner?: "Corporate" | "University" | undefined;
}

/** The page's action takes `contactInput`. */
export function ContactSection({ title, lead, partner }: ContactSectionProps): ReactNode {
  const form = useActionForm("contact");
  const hasUniversities = usePart("universities");
  // Without scripts the answer is a new page, which the fragment scrolls back to the form.
  const action = `${useLocation().pathname.replace(/^\/$/, "/?index")}#contactUs`;
  return (
    <Section id="contactUs" tone="band" kicker={t`Contact Us`} title={title} lead={lead} aside={<ContactDetails />}>
      <FormCard>
        <ActionForm
          form={form}
          action={action}
          label={t`Contact Us`}
          values={{ kind: partner ? "partner" : "contact" }}
        >
          <FieldRow>
            <TextField name="firstName" label={t`Your first name`} autoComplete="given-name" />
            <TextField name="lastName" label={t`Your last name`} autoComplete="family-name" />
          </FieldRow>
          <FieldRow>
            <EmailField name="email" label={t`Your email`} />
            <SelectField
              name="whoAreYou"
              label={t`Who are you?`}
              options={optionsOf(VISITOR_TYPES).filter(
                ({ value }) => value !== "University" || value === partner || hasUniversities,
              )}
              defaultValue={partner ?? ""}
            />
          </FieldRow>
          <TextareaField name="message" label={t`Message`} />
          <Honeypot />
          <SubmitButton size="md">
            <Trans>Send message</Trans>
          </SubmitButton>
        </ActionForm>
      </FormCard>
      <ThankYou form={form} title={t`Thank You`} text={t`We have your message, and will answer by mail.`}>
        <CloseOverlayButton>
          <Trans>Done</Trans>
        </CloseOverlayButton>
      </ThankYou>
    </Section>
  );
}
