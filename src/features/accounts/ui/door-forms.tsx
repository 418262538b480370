import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { REGISTRATION_ROLES, TWO_STEP_REQUIRED } from "~/features/accounts/labels";
import { msg, Trans, t } from "~/platform/macros";
import { worded } from "~/platform/words";
import { ActionForm, FieldRow, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { CheckboxField, EmailField, Honeypot, optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { PasswordField } from "~/ui/forms/password-field";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Confirmation } from "~/ui/overlay";
import { usePart, useSchool } from "~/ui/school";

// Each form is a page of its own, which works without scripts, and a panel of the login dialog.

export const DOORS = worded({
  "/login": { title: msg`Log In`, lead: msg`For students, partners and staff.` },
  "/forgot-password": { title: msg`Forgot your password?`, lead: msg`We will mail you a link to choose a new one.` },
  "/register": {
    title: msg`Create an account`,
    lead: msg`For organizations that work with the school.`,
  },
});

export type Door = keyof typeof DOORS;

interface Switch {
  /** Given inside a dialog, which swaps its panel where a page would navigate. */
  onSwitch?: ((door: Door) => void) | undefined;
}

function doorLink(door: Door, { onSwitch }: Switch): { to: Door; onClick(event: { preventDefault(): void }): void } {
  return {
    to: door,
    onClick(event) {
      if (onSwitch) event.preventDefault();
      onSwitch?.(door);
    },
  };
}

function Aside({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text size="sm" ta="center">
      {children}
    </Text>
  );
}

interface SignInFormProps {
  /** The page to open afterwards. */
  next?: string | null;
  /** Signs the same person in again without leaving the page. */
  resume?: { email: string; isStaff: boolean; onDone(): void };
}

export function SecondStepField(): ReactNode {
  return (
    <TextField
      name="code"
      label={t`Two-step code`}
      description={t`The 6 digits in your authenticator app, or a recovery code.`}
      autoComplete="one-time-code"
      autoCapitalize="none"
      autoFocus
    />
  );
}

export function SignInForm({ next, resume }: SignInFormProps): ReactNode {
  const { staffSignIn } = useSchool();
  const query = next ? `?${new URLSearchParams({ next })}` : "";
  const form = useActionForm(resume ? "resume" : undefined);
  const asked = form.problem?.code === TWO_STEP_REQUIRED;
  const [needsCode, setNeedsCode] = useState(false);
  if (!needsCode && (asked || form.problem?.fields?.code)) setNeedsCode(true);
  return (
    // Being asked for the code is the next step, not an error.
    <ActionForm
      form={asked ? { ...form, problem: undefined } : form}
      action={`/login${query}`}
      onDone={() => resume?.onDone()}
    >
      <EmailField
        name="email"
        label={t`Email`}
        autoComplete="username"
        defaultValue={resume?.email}
        readOnly={Boolean(resume)}
      />
      <PasswordField name="password" label={t`Password`} autoComplete="current-password" />
      {needsCode && <SecondStepField />}
      <CheckboxField name="rememberMe" label={t`Keep me logged in`} />
      <SubmitButton size="md">
        <Trans>Log In</Trans>
      </SubmitButton>
      {staffSignIn && resume?.isStaff !== false && (
        // In a tab of its own, where this page has to stay as it is.
        <Button component="a" href={`/login/provider${query}`} target={resume && "_blank"} variant="default" size="md">
          <Trans>Staff: use {staffSignIn}</Trans>
        </Button>
      )}
    </ActionForm>
  );
}

export function SignInLinks(props: Switch): ReactNode {
  const universities = usePart("universities");
  return (
    <div>
      <Aside>
        <Link {...doorLink("/forgot-password", props)}>
          <Trans>Forgot password?</Trans>
        </Link>
      </Aside>
      <Text size="sm" ta="center" mt="xs" c="dimmed">
        {universities ? (
          <Trans>
            New employer or university? <Link {...doorLink("/register", props)}>Create an account</Link>
          </Trans>
        ) : (
          <Trans>
            New employer? <Link {...doorLink("/register", props)}>Create an account</Link>
          </Trans>
        )}
      </Text>
    </div>
  );
}

interface DoorFormProps extends Switch {
  /** Puts the door's heading around the form. The confirmation has its own. */
  frame(content: ReactNode, confirmed: boolean): ReactNode;
}

function sentNotice(title: string, text: string, props: DoorFormProps): ReactNode {
  return props.frame(
    <Confirmation title={title} text={text}>
      <Button component={Link} size="md" {...doorLink("/login", props)}>
        <Trans>Back to Log In</Trans>
      </Button>
    </Confirmation>,
    true,
  );
}

export function ForgotPasswordForm(props: DoorFormProps): ReactNode {
  const form = useActionForm("forgot");
  if (form.result) {
    return sentNotice(
      t`Check your mail`,
      t`An email has been sent to your account with instructions on how to reset your password.`,
      props,
    );
  }
  return props.frame(
    <ActionForm form={form} action="/forgot-password">
      <EmailField name="email" label={t`Email`} autoComplete="username" />
      <SubmitButton size="md">
        <Trans>Send the link</Trans>
      </SubmitButton>
      <Aside>
        <Link {...doorLink("/login", props)}>
          <Trans>Back to Log In</Trans>
        </Link>
      </Aside>
    </ActionForm>,
    false,
  );
}

export function RegistrationForm({ role: preset, ...props }: DoorFormProps & { role?: string | null }): ReactNode {
  const form = useActionForm("register");
  const universities = usePart("universities");
  const [role, setRole] = useState(
    form.field("role").sent ?? (universities && preset === "university" ? preset : "employer"),
  );
  const [organization, title] = role === "university" ? [t`University`, t`Position`] : [t`Company`, t`Company title`];
  if (form.result) {
    return sentNotice(
      t`Thank you for registering!`,
      t`An activation email has been sent to the email address you provided.`,
      props,
    );
  }
  return props.frame(
    <ActionForm form={form} action="/register" values={universities ? {} : { role }}>
      {universities && (
        <SelectField
          name="role"
          label={t`Account type`}
          placeholder={null}
          options={optionsOf(REGISTRATION_ROLES)}
          defaultValue={role}
          onChange={(event) => setRole(event.target.value)}
        />
      )}
      <FieldRow>
        <TextField name="first" label={t`First name`} autoComplete="given-name" />
        <TextField name="last" label={t`Last name`} autoComplete="family-name" />
      </FieldRow>
      <FieldRow>
        <TextField
          name="organizationName"
          label={organization}
          placeholder={organization}
          autoComplete="organization"
        />
        <TextField name="title" label={title} placeholder={title} autoComplete="organization-title" />
      </FieldRow>
      <EmailField name="email" label={t`Work email`} />
      <TextField
        name="linkedin"
        label={t`LinkedIn profile`}
        placeholder="linkedin.com/in/your-name"
        inputMode="url"
        autoCapitalize="none"
      />
      <Honeypot />
      <SubmitButton size="md">
        <Trans>Create Account</Trans>
      </SubmitButton>
      <Aside>
        <Trans>
          Already registered? <Link {...doorLink("/login", props)}>Log In</Link>
        </Trans>
      </Aside>
    </ActionForm>,
    false,
  );
}
