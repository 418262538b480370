import { Button, Group, Modal } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { ActionForm, SubmitButton } from "./forms/action-form";

interface ConfirmDialogProps {
  question: string;
  confirmLabel: string;
  trigger(open: () => void): ReactNode;
  /** The form's intent and address, as for ActionForm. */
  intent?: string;
  action?: string;
  destructive?: boolean;
  children?: ReactNode;
}

export function ConfirmDialog({
  question,
  confirmLabel,
  trigger,
  destructive,
  children,
  ...form
}: ConfirmDialogProps): ReactNode {
  const [opened, setOpened] = useState(false);
  const close = (): void => setOpened(false);
  return (
    <>
      {trigger(() => setOpened(true))}
      <Modal opened={opened} onClose={close} title={question} withCloseButton={false}>
        <ActionForm {...form} onDone={close}>
          {children}
          <Group justify="flex-end">
            <Button variant="default" onClick={close} data-autofocus>
              Cancel
            </Button>
            <SubmitButton color={destructive ? "red" : undefined}>{confirmLabel}</SubmitButton>
          </Group>
        </ActionForm>
      </Modal>
    </>
  );
}
