import type { ReactNode } from "react";
import type { Account } from "~/features/accounts/views";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { PasswordField } from "~/ui/forms/password-field";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";

/** The page's action handles the intents "connect" and "disconnect". @english */
export function ProviderPanel({ name, connected }: NonNullable<Account["provider"]>): ReactNode {
  const verb = connected ? "Disconnect" : "Connect";
  return (
    <Panel
      title="Work account"
      aside={<Tag tone={connected ? "good" : "neutral"}>{connected ? "Connected" : "Not connected"}</Tag>}
    >
      <Text size="sm" c="dimmed">
        {connected
          ? `You can log in with ${name}. A new password disconnects it.`
          : `Log in with ${name}, in place of typing your password.`}
      </Text>
      <ActionForm key={verb} intent={verb.toLowerCase()}>
        <PasswordField name="currentPassword" label="Current password" autoComplete="current-password" />
        <SubmitButton variant="default" w="fit-content">
          {verb}
        </SubmitButton>
      </ActionForm>
    </Panel>
  );
}
