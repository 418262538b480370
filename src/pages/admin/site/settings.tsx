import type { ReactNode } from "react";
import { siteSettingsInput } from "~/features/site/schemas";
import { ColorField } from "~/features/site/ui/color-field";
import { ImageField } from "~/features/site/ui/image-field";
import { SOCIAL_NETWORKS, type SocialNetwork } from "~/platform/social-networks";
import { FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { CheckboxField, EmailField, TextField } from "~/ui/forms/fields";
import { LongForm, SaveState } from "~/ui/forms/long-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { TimeZoneField } from "~/ui/forms/time-zone-field";
import { Group } from "~/ui/kit/layout";
import { useSchool } from "~/ui/school";
import { Columns, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/settings";
import { WebsiteHeader } from "./website-header";

export { clientAction } from "~/ui/forms/client-action";

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(siteSettingsInput, args.context.api.site.saveSiteSettings));
}

export default function SiteSettings(): ReactNode {
  const { name, timeZone, brandColor, logoImageId, logoHasName, contact, social } = useSchool();
  return (
    <>
      <WebsiteHeader
        title="Website settings"
        lead="Your name and color go on every page and mail. Whatever you leave empty is not shown."
      />
      <LongForm editing={{ schoolName: name, timeZone, brandColor, logoImageId, logoHasName, contact, social }}>
        {(edited) => (
          <>
            <Columns
              side={
                <Panel title="Social links">
                  {(Object.keys(SOCIAL_NETWORKS) as SocialNetwork[]).map((network) => (
                    <TextField
                      key={network}
                      name={`social.${network}`}
                      label={SOCIAL_NETWORKS[network]}
                      inputMode="url"
                      autoCapitalize="none"
                      defaultValue={social[network] ?? ""}
                    />
                  ))}
                </Panel>
              }
            >
              <Panel title="Name and look">
                <FieldRow>
                  <TextField name="schoolName" label="School name" defaultValue={name} />
                  <TimeZoneField initial={timeZone} />
                </FieldRow>
                <FieldRow>
                  <ImageField name="logoImageId" label="Logo" use="logo" initial={logoImageId} onChange={edited} />
                  <ColorField name="brandColor" initial={brandColor} />
                </FieldRow>
                <CheckboxField
                  name="logoHasName"
                  label="The logo spells our name, so show it alone"
                  defaultChecked={logoHasName}
                />
              </Panel>
              <Panel title="Contact details">
                <FieldRow>
                  <EmailField
                    name="contact.email"
                    label="Email"
                    autoComplete="off"
                    defaultValue={contact.email ?? ""}
                  />
                  <TextField
                    name="contact.phone"
                    label="Phone number"
                    type="tel"
                    autoComplete="off"
                    defaultValue={contact.phone ?? ""}
                  />
                </FieldRow>
                <TextareaField
                  name="contact.address"
                  label="Postal address"
                  rows={2}
                  defaultValue={contact.address ?? ""}
                />
              </Panel>
            </Columns>
            <Group>
              <SubmitButton size="md">Save settings</SubmitButton>
              <SaveState />
            </Group>
          </>
        )}
      </LongForm>
    </>
  );
}
