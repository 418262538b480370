import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Notice } from "~/ui/surfaces";

/** For somebody who joined with their work account, beside what takes a password. */
export function NoPassword({ email }: { email: string }): ReactNode {
  const form = useActionForm("forgot");
  return (
    <Notice title="You have no password">
      <Text size="sm" mb="xs">
        Two-step sign-in and a new address each take one. After choosing it, connect your work account again under
        Account.
      </Text>
      {form.result ? (
        <Text size="sm">We have mailed a link to {email}.</Text>
      ) : (
        <ActionForm form={form} action="/forgot-password" values={{ email }}>
          <SubmitButton variant="default" w="fit-content">
            Mail me a link to choose one
          </SubmitButton>
        </ActionForm>
      )}
    </Notice>
  );
}
