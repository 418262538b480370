import type { ComponentProps, ReactNode, SubmitEvent } from "react";
import { useId } from "react";
import { useNavigate } from "react-router";
import type { Programme } from "~/features/school/schemas";
import { Trans, t } from "~/platform/macros";
import { ownPath } from "~/platform/speech";
import classes from "./section-parts.module.css";
import { ActionSubmit } from "./sections";

const APPLY = "/future-cohorts";

export function QuickApply({ programmes }: { programmes: Programme[] }): ReactNode {
  const navigate = useNavigate();
  function start(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const state = Object.fromEntries(new FormData(event.currentTarget));
    // Chosen here, because the wizard's own redirect would drop what was typed.
    const open = programmes.some(
      ({ code, applicationsOpen }) => applicationsOpen && (!state.course || state.course === code),
    );
    void navigate(open ? APPLY : "/application", { state });
  }
  const id = useId();
  const field = (name: string, label: string, input: ComponentProps<"input">): ReactNode => (
    <div>
      <label htmlFor={id + name}>{label}</label>
      <input id={id + name} name={name} {...input} />
    </div>
  );
  return (
    <form
      action={ownPath(APPLY)}
      aria-label={t`Start your application`}
      className={classes.quickApply}
      onSubmit={start}
    >
      {field("first", t`First name`, { autoComplete: "given-name" })}
      {field("last", t`Last name`, { autoComplete: "family-name" })}
      {field("email", t`Email`, { inputMode: "email", autoComplete: "email", autoCapitalize: "none" })}
      <div>
        <label htmlFor={id}>
          <Trans>Program</Trans>
        </label>
        <select id={id} name="course">
          <option value="">{t`Select Program`}</option>
          {programmes.map(({ code, name }) => (
            <option key={code} value={code}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <ActionSubmit>
        <Trans>Apply Now</Trans>
      </ActionSubmit>
    </form>
  );
}
