import type { ReactNode } from "react";
import { LANDING_PAGES } from "~/features/accounts/landing";
import type { Account, RecoveryCodes, TwoStepSetup } from "~/features/accounts/views";
import { Trans, t } from "~/platform/macros";
import { CopyButton } from "~/ui/copy-field";
import { ActionForm, type FormState, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { PasswordField } from "~/ui/forms/password-field";
import { Button } from "~/ui/kit/button";
import { Group, TwoColumns } from "~/ui/kit/layout";
import { Code, Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";

function PasswordProof({ form, label, primary }: { form: FormState; label: string; primary?: boolean }): ReactNode {
  return (
    <ActionForm form={form}>
      <PasswordField name="currentPassword" label={t`Current password`} autoComplete="current-password" />
      <SubmitButton w="fit-content" variant={primary ? "filled" : "default"}>
        {label}
      </SubmitButton>
    </ActionForm>
  );
}

function Scan({ setup, form }: { setup: TwoStepSetup; form: FormState }): ReactNode {
  return (
    <Panel title={t`Scan this with your authenticator app`}>
      <img src={setup.qrCode} alt={t`A QR code of the key below`} width={220} height={220} />
      <Text size="sm">
        <Trans>
          Or <a href={setup.uri}>open it on this device</a>, or type the key:
        </Trans>
      </Text>
      <Code style={{ fontSize: "1rem" }} p="xs" w="fit-content">
        {setup.secret.replace(/.{4}(?!$)/g, "$& ")}
      </Code>
      <ActionForm form={form}>
        <TextField
          name="code"
          label={t`The 6-digit code that the app shows`}
          inputMode="numeric"
          autoComplete="one-time-code"
          autoFocus
        />
        <SubmitButton w="fit-content">
          <Trans>Switch on</Trans>
        </SubmitButton>
      </ActionForm>
    </Panel>
  );
}

function Codes({ codes, onward }: { codes: string[]; onward: string }): ReactNode {
  const text = `${codes.join("\n")}\n`;
  return (
    <Panel title={t`Keep these recovery codes`}>
      <Notice tone="good" title={t`Two-step sign-in is on`}>
        <Trans>If you lose your phone, each of these codes logs you in once. They are shown only now.</Trans>
      </Notice>
      <TwoColumns
        component="ul"
        m={0}
        style={{ listStyle: "none" }}
        p={0}
        from="xs"
        gap={6}
        aria-label={t`Recovery codes`}
      >
        {codes.map((code) => (
          <li key={code}>
            <Code style={{ fontSize: "1rem" }}>{code}</Code>
          </li>
        ))}
      </TwoColumns>
      <Group gap="xs">
        <Button
          component="a"
          href={`data:text/plain,${encodeURIComponent(text)}`}
          download="recovery-codes.txt"
          variant="default"
        >
          <Trans>Download</Trans>
        </Button>
        <CopyButton value={text} />
        <Button component="a" href={onward}>
          <Trans>I have saved them</Trans>
        </Button>
      </Group>
    </Panel>
  );
}

/** The page's action handles the intents "start", "enable", "renew" and "disable". */
export function TwoStepSettings({ account: { twoStep, role } }: { account: Account }): ReactNode {
  const start = useActionForm<TwoStepSetup>("start");
  const enable = useActionForm<RecoveryCodes>("enable");
  const renew = useActionForm<RecoveryCodes>("renew");
  const disable = useActionForm("disable");
  const codes = (renew.result ?? enable.result)?.recoveryCodes;
  if (codes) return <Codes codes={codes} onward={LANDING_PAGES[role]} />;
  if (start.result) return <Scan setup={start.result} form={enable} />;
  if (!twoStep.enabled) {
    return (
      <Panel title={t`Set up two-step sign-in`}>
        {twoStep.required && (
          <Notice tone="warm">
            <Trans>The school requires this of its admins. Set it up to carry on.</Trans>
          </Notice>
        )}
        <p>
          <Trans>Logging in will then take your password and a code from an authenticator app on your phone.</Trans>
        </p>
        <PasswordProof form={start} label={t`Start`} primary />
      </Panel>
    );
  }
  return (
    <>
      <Panel title={t`Recovery codes`}>
        <p>
          <Trans>You have {twoStep.recoveryCodesLeft} left. New ones replace them all.</Trans>
        </p>
        <PasswordProof form={renew} label={t`Make new codes`} />
      </Panel>
      <Panel title={twoStep.required ? t`Moving to a new phone` : t`Switch off`}>
        <p>
          {twoStep.required
            ? t`Switch two-step sign-in off, and set it up again at once: the school requires it of its admins.`
            : t`Your password alone will then log you in. To move to a new phone, switch off and set up again.`}
        </p>
        <PasswordProof form={disable} label={t`Switch off two-step sign-in`} />
      </Panel>
    </>
  );
}
