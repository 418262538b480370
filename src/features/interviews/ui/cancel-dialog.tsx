import type { ReactNode } from "react";
import type { Interview } from "~/features/interviews/schemas";
import { t } from "~/platform/macros";
import type { Role } from "~/platform/roles";
import { isStaff } from "~/platform/roles";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextareaField } from "~/ui/forms/textarea-field";

function verbsOf({ state }: Interview, viewer: Role): [whole: string, short: string] {
  if (state === "booked") return [t`Cancel interview`, t`Cancel`];
  if (viewer === "student") return [t`Decline`, t`Decline`];
  // @english
  return isStaff(viewer) && state === "held" ? ["Turn down", "Turn down"] : ["Take back inquiry", "Take back"];
}

/** The page's action handles the intent "cancel". */
export function CancelDialog({
  interview,
  viewer,
  small,
}: {
  interview: Interview;
  viewer: Role;
  small?: boolean;
}): ReactNode {
  const [verb, short] = verbsOf(interview, viewer);
  const counterpart = viewer === "student" ? interview.company : interview.candidate.name;
  const trigger = openButton(small ? short : verb, {
    size: small ? "xs" : "sm",
    "aria-label": `${verb}: ${counterpart}`,
  });
  return (
    <FormDialog title={`${verb}: ${counterpart}`} trigger={trigger}>
      {(close) => (
        <ActionForm intent="cancel" values={{ id: interview.id }} onDone={close}>
          <p>
            {interview.state === "held"
              ? t`The candidate has not heard of it, and will not.`
              : t`Everyone in it is told by email. This cannot be undone.`}
          </p>
          <TextareaField name="note" label={t`A word for them (optional)`} rows={3} />
          <SubmitButton size="md" color="red">
            {verb}
          </SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
}
