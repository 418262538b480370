import type { ReactNode } from "react";
import { Trans, t } from "~/platform/macros";
import { FormDialog } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Button } from "~/ui/kit/button";
import { Confirmation } from "~/ui/overlay";

function HelpForm({ close }: { close(): void }): ReactNode {
  const form = useActionForm("help");
  if (form.result) {
    return (
      <Confirmation title={t`Message sent`} text={t`The school will answer you by mail.`}>
        <Button onClick={close} autoFocus>
          <Trans>Done</Trans>
        </Button>
      </Confirmation>
    );
  }
  return (
    <ActionForm form={form}>
      <TextareaField name="message" label={t`How can we help?`} />
      <SubmitButton size="md">
        <Trans>Send</Trans>
      </SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intent "help". */
export function HelpBox(): ReactNode {
  const trigger = (open: () => void): ReactNode => (
    <Button variant="default" onClick={open}>
      <Trans>Help</Trans>
    </Button>
  );
  return (
    <FormDialog title={t`Help`} trigger={trigger}>
      {(close) => <HelpForm close={close} />}
    </FormDialog>
  );
}
