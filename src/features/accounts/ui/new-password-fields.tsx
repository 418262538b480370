import { IconCircle, IconCircleCheckFilled } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { PASSWORD_CHECKLIST } from "~/features/accounts/password-rules";
import { PasswordField } from "~/ui/forms/password-field";
import classes from "./new-password-fields.module.css";

export function NewPasswordFields(): ReactNode {
  const [password, setPassword] = useState("");
  const [repeat, setRepeat] = useState("");
  const rules = PASSWORD_CHECKLIST.map(({ label, holds }) => ({ label, met: holds(password) }));
  const checklist = [
    ...rules,
    { label: "Both entries match", met: password === repeat && rules.every(({ met }) => met) },
  ];
  return (
    <>
      <PasswordField
        name="password"
        label="New password"
        autoComplete="new-password"
        onChange={(event) => setPassword(event.target.value)}
      />
      <PasswordField
        name="confirmPassword"
        label="Re-enter password"
        autoComplete="new-password"
        onChange={(event) => setRepeat(event.target.value)}
      />
      <div className={classes.rules}>
        <ul>
          {checklist.map(({ label, met }) => (
            <li key={label} data-met={met || undefined}>
              {met ? (
                <IconCircleCheckFilled size={17} role="img" aria-label="Done:" />
              ) : (
                <IconCircle size={17} aria-hidden />
              )}
              {label}
            </li>
          ))}
        </ul>
        <p>It must not be a common password, or contain your user name.</p>
      </div>
    </>
  );
}
