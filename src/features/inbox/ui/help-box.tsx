import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { FormDialog } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Confirmation } from "~/ui/overlay";

function HelpForm({ close }: { close(): void }): ReactNode {
  const form = useActionForm("help");
  if (form.result) {
    return (
      <Confirmation title="Message sent" text="The school will answer you by mail.">
        <Button onClick={close} autoFocus>
          Done
        </Button>
      </Confirmation>
    );
  }
  return (
    <ActionForm form={form}>
      <TextareaField name="message" label="How can we help?" />
      <SubmitButton size="md">Send</SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intent "help". */
export function HelpBox(): ReactNode {
  const trigger = (open: () => void): ReactNode => (
    <Button variant="default" onClick={open}>
      Help
    </Button>
  );
  return (
    <FormDialog title="Help" trigger={trigger}>
      {(close) => <HelpForm close={close} />}
    </FormDialog>
  );
}
