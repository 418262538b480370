import type { ReactNode } from "react";
import { Trans, t } from "~/platform/macros";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { PasswordField } from "~/ui/forms/password-field";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";

function PasswordForm({ moodleUrl }: { moodleUrl: string }): ReactNode {
  const form = useActionForm<{ username: string }>("moodlePassword");
  if (form.result) {
    return (
      <>
        <Notice tone="good" title={t`Your Moodle password is set`}>
          <Trans>
            Log in with the user name <b>{form.result.username}</b>.
          </Trans>
        </Notice>
        <Button component="a" href={moodleUrl} target="_blank" rel="noreferrer" mt="md" w="100%">
          <Trans>Open Moodle</Trans>
        </Button>
      </>
    );
  }
  return (
    <ActionForm form={form}>
      <Text size="sm">
        <Trans>
          Moodle has a password of its own, and mails you the first one. If that has not come, choose one here.
        </Trans>
      </Text>
      <PasswordField name="password" label={t`New Moodle password`} autoComplete="new-password" data-autofocus />
      <SubmitButton size="md">
        <Trans>Set password</Trans>
      </SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intent "moodlePassword". */
export function MoodlePasswordDialog({ moodleUrl }: { moodleUrl: string }): ReactNode {
  return (
    <FormDialog title={t`Moodle password`} trigger={openButton(t`Moodle password`, { size: "sm" })}>
      {() => <PasswordForm moodleUrl={moodleUrl} />}
    </FormDialog>
  );
}
