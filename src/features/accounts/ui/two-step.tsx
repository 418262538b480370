import { Button, Code, Group, SimpleGrid, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { LANDING_PAGES } from "~/features/accounts/landing";
import type { Account, RecoveryCodes, TwoStepSetup } from "~/features/accounts/views";
import { CopyButton } from "~/ui/copy-field";
import { ActionForm, type FormState, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { PasswordField } from "~/ui/forms/password-field";
import { Notice, Panel } from "~/ui/surfaces";

function PasswordProof({ form, label, primary }: { form: FormState; label: string; primary?: boolean }): ReactNode {
  return (
    <ActionForm form={form}>
      <PasswordField name="currentPassword" label="Current password" autoComplete="current-password" />
      <SubmitButton w="fit-content" variant={primary ? "filled" : "default"}>
        {label}
      </SubmitButton>
    </ActionForm>
  );
}

function Scan({ setup, form }: { setup: TwoStepSetup; form: FormState }): ReactNode {
  return (
    <Panel title="Scan this with your authenticator app">
      <img src={setup.qrCode} alt="A QR code of the key below" width={220} height={220} />
      <Text size="sm">
        Or <a href={setup.uri}>open it on this device</a>, or type the key:
      </Text>
      <Code fz="md" p="xs" w="fit-content">
        {setup.secret.replace(/.{4}(?!$)/g, "$& ")}
      </Code>
      <ActionForm form={form}>
        <TextField
          name="code"
          label="The 6-digit code that the app shows"
          inputMode="numeric"
          autoComplete="one-time-code"
          autoFocus
        />
        <SubmitButton w="fit-content">Switch on</SubmitButton>
      </ActionForm>
    </Panel>
  );
}

function Codes({ codes, onward }: { codes: string[]; onward: string }): ReactNode {
  const text = `${codes.join("\n")}\n`;
  return (
    <Panel title="Keep these recovery codes">
      <Notice tone="good" title="Two-step sign-in is on">
        If you lose your phone, each of these codes logs you in once. They are shown only now.
      </Notice>
      <SimpleGrid
        component="ul"
        m={0}
        style={{ listStyle: "none" }}
        p={0}
        cols={{ base: 1, xs: 2 }}
        spacing={6}
        aria-label="Recovery codes"
      >
        {codes.map((code) => (
          <li key={code}>
            <Code fz="md">{code}</Code>
          </li>
        ))}
      </SimpleGrid>
      <Group gap="xs">
        <Button
          component="a"
          href={`data:text/plain,${encodeURIComponent(text)}`}
          download="recovery-codes.txt"
          variant="default"
        >
          Download
        </Button>
        <CopyButton value={text} />
        <Button component="a" href={onward}>
          I have saved them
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
      <Panel title="Set up two-step sign-in">
        {twoStep.required && (
          <Notice tone="warm">The school requires this of its admins. Set it up to carry on.</Notice>
        )}
        <p>Logging in will then take your password and a code from an authenticator app on your phone.</p>
        <PasswordProof form={start} label="Start" primary />
      </Panel>
    );
  }
  return (
    <>
      <Panel title="Recovery codes">
        <p>You have {twoStep.recoveryCodesLeft} left. New ones replace them all.</p>
        <PasswordProof form={renew} label="Make new codes" />
      </Panel>
      <Panel title={twoStep.required ? "Moving to a new phone" : "Switch off"}>
        <p>
          {twoStep.required
            ? "Switch two-step sign-in off, and set it up again at once: the school requires it of its admins."
            : "Your password alone will then log you in. To move to a new phone, switch off and set up again."}
        </p>
        <PasswordProof form={disable} label="Switch off two-step sign-in" />
      </Panel>
    </>
  );
}
