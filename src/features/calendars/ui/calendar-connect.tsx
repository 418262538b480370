import type { ReactNode } from "react";
import { CALENDAR_PAGE, NYLAS_PROVIDERS } from "~/features/calendars/labels";
import type { CaldavReply } from "~/features/calendars/schemas";
import { t } from "~/platform/macros";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { SelectField, TextField } from "~/ui/forms/fields";
import { PasswordField } from "~/ui/forms/password-field";
import { TimeZoneField } from "~/ui/forms/time-zone-field";
import { useViewerZone } from "~/ui/instant";
import { Group } from "~/ui/kit/layout";

/** The password stays in its field while a calendar is chosen, so the server never sends it back. */
function CaldavForm({ onConnected }: { onConnected(): void }): ReactNode {
  const form = useActionForm<CaldavReply>("caldav");
  const choices = form.result?.connected === false ? form.result.calendars : undefined;
  const verbatim = { autoCapitalize: "none", autoComplete: "off", spellCheck: false };
  return (
    <ActionForm form={form} action={CALENDAR_PAGE} onDone={() => form.result?.connected && onConnected()}>
      <TextField
        name="url"
        label={t`Server address`}
        description={t`For iCloud, https://caldav.icloud.com. For Fastmail, https://caldav.fastmail.com.`}
        inputMode="url"
        {...verbatim}
      />
      <TextField name="username" label={t`User name`} {...verbatim} />
      <PasswordField
        name="password"
        label={t`App password`}
        description={t`Make one in your calendar account's security settings. We store it encrypted.`}
        autoComplete="new-password"
      />
      <TimeZoneField initial={useViewerZone()} />
      {choices && (
        <SelectField
          name="calendarUrl"
          label={t`Calendar`}
          description={t`This account has several. Choose the one that holds your appointments.`}
          options={choices.map(({ url, name }) => ({ value: url, label: name }))}
          placeholder={null}
          autoFocus
        />
      )}
      <SubmitButton size="md">{choices ? t`Use this calendar` : t`Connect`}</SubmitButton>
    </ActionForm>
  );
}

/** A button for each kind of calendar. The calendar page's action handles them. */
export function ConnectButtons({ nylas }: { nylas: boolean }): ReactNode {
  const timeZone = useViewerZone();
  const trigger = openButton(t`Connect by CalDAV`, { size: "sm" });
  return (
    <Group gap="xs">
      {Object.entries(nylas ? NYLAS_PROVIDERS : {}).map(([provider, name]) => (
        <ActionForm key={provider} intent="consent" action={CALENDAR_PAGE} values={{ provider, timeZone }}>
          <SubmitButton variant="default">{t`Connect ${name}`}</SubmitButton>
        </ActionForm>
      ))}
      <FormDialog title={t`Connect a CalDAV calendar`} trigger={trigger}>
        {(close) => <CaldavForm onConnected={close} />}
      </FormDialog>
    </Group>
  );
}

export function connectionPitch(nylas: boolean): string {
  const kinds = nylas
    ? t`Google, Microsoft, iCloud, Fastmail, Nextcloud or another CalDAV calendar`
    : t`iCloud, Fastmail, Nextcloud or another CalDAV calendar`;
  return t`Connect ${kinds}. Times when you are busy are left out, and interviews are added for you. Of your other events we keep only when they start and end.`;
}
