import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import { CALENDAR_PAGE, NYLAS_PROVIDERS } from "~/features/calendars/labels";
import type { CaldavReply } from "~/features/calendars/schemas";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { SelectField, TextField } from "~/ui/forms/fields";
import { PasswordField } from "~/ui/forms/password-field";
import { TimeZoneField } from "~/ui/forms/time-zone-field";
import { useViewerZone } from "~/ui/instant";

/** The password stays in its field while a calendar is chosen, so the server never sends it back. */
function CaldavForm({ onConnected }: { onConnected(): void }): ReactNode {
  const form = useActionForm<CaldavReply>("caldav");
  const choices = form.result?.connected === false ? form.result.calendars : undefined;
  const verbatim = { autoCapitalize: "none", autoComplete: "off", spellCheck: false };
  return (
    <ActionForm form={form} action={CALENDAR_PAGE} onDone={() => form.result?.connected && onConnected()}>
      <TextField
        name="url"
        label="Server address"
        description="For iCloud, https://caldav.icloud.com. For Fastmail, https://caldav.fastmail.com."
        inputMode="url"
        {...verbatim}
      />
      <TextField name="username" label="User name" {...verbatim} />
      <PasswordField
        name="password"
        label="App password"
        description="Make one in your calendar account's security settings. We store it encrypted."
        autoComplete="new-password"
      />
      <TimeZoneField initial={useViewerZone()} />
      {choices && (
        <SelectField
          name="calendarUrl"
          label="Calendar"
          description="This account has several. Choose the one that holds your appointments."
          options={choices.map(({ url, name }) => ({ value: url, label: name }))}
          placeholder={null}
          autoFocus
        />
      )}
      <SubmitButton size="md">{choices ? "Use this calendar" : "Connect"}</SubmitButton>
    </ActionForm>
  );
}

/** A button for each kind of calendar. The calendar page's action handles them. */
export function ConnectButtons({ nylas }: { nylas: boolean }): ReactNode {
  const timeZone = useViewerZone();
  const trigger = openButton("Connect by CalDAV", { size: "sm" });
  return (
    <Group gap="xs">
      {Object.entries(nylas ? NYLAS_PROVIDERS : {}).map(([provider, name]) => (
        <ActionForm key={provider} intent="consent" action={CALENDAR_PAGE} values={{ provider, timeZone }}>
          <SubmitButton variant="default">{`Connect ${name}`}</SubmitButton>
        </ActionForm>
      ))}
      <FormDialog title="Connect a CalDAV calendar" trigger={trigger}>
        {(close) => <CaldavForm onConnected={close} />}
      </FormDialog>
    </Group>
  );
}

export function connectionPitch(nylas: boolean): string {
  const kinds = `${nylas ? "Google, Microsoft, " : ""}iCloud, Fastmail, Nextcloud or another CalDAV calendar`;
  return `Connect ${kinds}. Times when you are busy are left out, and interviews are added for you. Of your other events we keep only when they start and end.`;
}
