import type { ReactNode } from "react";
import { Trans, t } from "~/platform/macros";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";

/** For somebody who joined with their work account, beside what takes a password. */
export function NoPassword({ email }: { email: string }): ReactNode {
  const form = useActionForm("forgot");
  return (
    <Notice title={t`You have no password`}>
      <Text size="sm" mb="xs">
        <Trans>
          Two-step sign-in and a new address each take one. After choosing it, connect your work account again under
          Account.
        </Trans>
      </Text>
      {form.result ? (
        <Text size="sm">
          <Trans>We have mailed a link to {email}.</Trans>
        </Text>
      ) : (
        <ActionForm form={form} action="/forgot-password" values={{ email }}>
          <SubmitButton variant="default" w="fit-content">
            <Trans>Mail me a link to choose one</Trans>
          </SubmitButton>
        </ActionForm>
      )}
    </Notice>
  );
}
