import type { ReactNode } from "react";
import type { SentInvitation } from "~/features/accounts/views";
import { AddDialog } from "~/ui/form-dialog";
import { type FormState, useActionForm } from "~/ui/forms/action-form";
import { Button } from "~/ui/kit/button";
import { Stack } from "~/ui/kit/layout";
import { InvitationSent } from "./invitation-sent";

type DrawForm = (form: FormState) => ReactNode;

function Steps({ drawForm, close }: { drawForm: DrawForm; close(): void }): ReactNode {
  const form = useActionForm<SentInvitation>("add");
  if (!form.result) return drawForm(form);
  return (
    <Stack>
      <InvitationSent invitation={form.result} />
      <Button onClick={close} autoFocus>
        Done
      </Button>
    </Stack>
  );
}

/** A form, then the invitation's link. The page's action handles the intent "add". */
export function InviteDialog({
  children,
  ...button
}: {
  label: string;
  secondary?: boolean;
  children: DrawForm;
}): ReactNode {
  return <AddDialog {...button}>{(close) => <Steps drawForm={children} close={close} />}</AddDialog>;
}
