import { Button, CopyButton, Group, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { SentInvitation } from "~/features/accounts/views";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Notice } from "~/ui/surfaces";

export function InvitationSent({ invitation }: { invitation: SentInvitation }): ReactNode {
  return (
    <Notice tone="good" title={`Invitation sent to ${invitation.email}`}>
      You can also pass on the link yourself. It works once.
      <Group gap="xs" mt="xs" wrap="nowrap">
        <TextInput
          size="sm"
          flex={1}
          readOnly
          value={invitation.url}
          aria-label="Invitation link"
          onFocus={(event) => event.target.select()}
        />
        <CopyButton value={invitation.url}>
          {({ copied, copy }) => (
            <Button variant="default" onClick={copy}>
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
      </Group>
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
