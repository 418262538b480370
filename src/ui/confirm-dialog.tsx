import { IconTrash } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Trans, t } from "~/platform/macros";
import { ActionForm, type FormState, SubmitButton } from "./forms/action-form";
import { Button, IconButton } from "./kit/button";
import { Group } from "./kit/layout";
import { Modal } from "./kit/modal";

interface ConfirmDialogProps {
  question: string;
  confirmLabel: string;
  /** What is said once it has been done. Empty where the page reports on it at length. */
  done: string;
  trigger(open: () => void): ReactNode;
  /** The form's state, intent, address and hidden fields, as for ActionForm. */
  form?: FormState;
  intent?: string;
  action?: string;
  values?: Record<string, string>;
  destructive?: boolean;
  children?: ReactNode;
}

/** Cancel has the focus, so that a stray Enter does no harm. */
function ConfirmButtons({
  label,
  destructive,
  onCancel,
}: {
  label: string;
  destructive?: boolean | undefined;
  onCancel(): void;
}): ReactNode {
  return (
    <Group justify="flex-end">
      <Button variant="default" onClick={onCancel} data-autofocus>
        <Trans>Cancel</Trans>
      </Button>
      <SubmitButton color={destructive ? "red" : undefined}>{label}</SubmitButton>
    </Group>
  );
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
          <ConfirmButtons label={confirmLabel} destructive={destructive} onCancel={close} />
        </ActionForm>
      </Modal>
    </>
  );
}

/** For a row of a list. The page's action gets the id as `name`, under the intent. */
export function DeleteButton({
  id,
  what,
  intent = "delete",
  name = "id",
  children,
}: {
  id: string;
  what: string;
  intent?: string;
  name?: string;
  children?: ReactNode;
}): ReactNode {
  const trigger = (open: () => void): ReactNode => (
    <IconButton size={30} onClick={open} aria-label={t`Delete ${what}`} title={t`Delete`}>
      <IconTrash size={16} aria-hidden />
    </IconButton>
  );
  return (
    <ConfirmDialog
      intent={intent}
      values={{ [name]: id }}
      question={t`Delete ${what}?`}
      confirmLabel={t`Delete`}
      done={t`Deleted ${what}.`}
      destructive
      trigger={trigger}
    >
      {children}
      <Trans>This cannot be undone.</Trans>
    </ConfirmDialog>
  );
}
