import { IconCircle, IconCircleCheckFilled } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { PASSWORD_CHECKLIST, PASSWORD_MISMATCH } from "~/features/accounts/password-rules";
import { Trans, t } from "~/platform/macros";
import { say } from "~/platform/words";
import { SubmitButton } from "~/ui/forms/action-form";
import { PasswordField } from "~/ui/forms/password-field";
import { useHydrated } from "~/ui/use-hydrated";
import classes from "./new-password-fields.module.css";

interface NewPasswordFieldsProps {
  submitLabel: string;
  /** Shows the checklist on focus, and keeps the button off until it is met. */
  gated?: boolean;
}

/** Ends its form: both entries, the checklist and the button. */
export function NewPasswordFields({ submitLabel, gated }: NewPasswordFieldsProps): ReactNode {
  const hydrated = useHydrated();
  const [password, setPassword] = useState("");
  const [repeat, setRepeat] = useState("");
  const [started, setStarted] = useState(false);
  const [inRepeat, setInRepeat] = useState(false);
  const rules = PASSWORD_CHECKLIST.map(({ label, holds }) => ({ label, met: holds(password) }));
  const valid = password === repeat && rules.every(({ met }) => met);
  const stillTyping = inRepeat && password.startsWith(repeat);
  const mismatched = repeat !== "" && repeat !== password && !stillTyping;
  return (
    <>
      <PasswordField
        name="password"
        label={t`New password`}
        autoComplete="new-password"
        onFocus={() => setStarted(true)}
        onChange={(event) => setPassword(event.target.value)}
      />
      <PasswordField
        name="confirmPassword"
        label={t`Re-enter password`}
        autoComplete="new-password"
        error={mismatched ? say(PASSWORD_MISMATCH) : undefined}
        onFocus={() => setInRepeat(true)}
        onBlur={() => setInRepeat(false)}
        onChange={(event) => setRepeat(event.target.value)}
      />
      <div className={classes.rules} hidden={gated && !started}>
        <ul aria-label={t`Your password needs`}>
          {[...rules, { label: t`Confirm password`, met: valid }].map(({ label, met }) => (
            <li key={label} data-met={met || undefined}>
              {met ? (
                <IconCircleCheckFilled size={17} role="img" aria-label={t`Done:`} />
              ) : (
                <IconCircle size={17} aria-hidden />
              )}
              {label}
            </li>
          ))}
        </ul>
        <p>
          <Trans>It must not contain your user name, or be among the common passwords known from breaches.</Trans>
        </p>
      </div>
      <SubmitButton size="md" disabled={gated && hydrated && !valid}>
        {submitLabel}
      </SubmitButton>
    </>
  );
}
