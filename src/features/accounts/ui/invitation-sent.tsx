import type { ReactNode } from "react";
import type { SentInvitation } from "~/features/accounts/views";
import { CopyField } from "~/ui/copy-field";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Notice } from "~/ui/notice";

export function InvitationSent({ invitation }: { invitation: SentInvitation }): ReactNode {
  return (
    <Notice tone="good" title={`Invitation sent to ${invitation.email}`}>
      {invitation.mailedOnly ? (
        "They choose their password through the link in that mail."
      ) : (
        <>
          You can also pass on the link yourself. It works once.{" "}
          <CopyField label="Invitation link" value={invitation.url} />
        </>
      )}
    </Notice>
  );
}

/** The page's action handles the intent "invite". */
export function InviteAgain({ userId }: { userId: string }): ReactNode {
  const form = useActionForm<SentInvitation>("invite");
  if (form.result) return <InvitationSent invitation={form.result} />;
  return (
    <ActionForm form={form} values={{ userId }}>
      <SubmitButton variant="default" size="xs" w="fit-content">
        Invite again
      </SubmitButton>
    </ActionForm>
  );
}
