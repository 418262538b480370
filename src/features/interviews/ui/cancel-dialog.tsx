import type { ReactNode } from "react";
import type { Interview } from "~/features/interviews/schemas";
import type { Role } from "~/platform/roles";
import { isStaff } from "~/platform/roles";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextareaField } from "~/ui/forms/textarea-field";

function verbOf({ state }: Interview, viewer: Role): string {
  if (state === "booked") return "Cancel interview";
  return viewer === "student" ? "Decline" : isStaff(viewer) && state === "held" ? "Turn down" : "Take back inquiry";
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
  const verb = verbOf(interview, viewer);
  const counterpart = viewer === "student" ? interview.company : interview.candidate.name;
  const trigger = openButton(small ? verb.replace(/ (interview|inquiry)$/, "") : verb, {
    size: small ? "xs" : "sm",
    "aria-label": `${verb}: ${counterpart}`,
  });
  return (
    <FormDialog title={`${verb}: ${counterpart}`} trigger={trigger}>
      {(close) => (
        <ActionForm intent="cancel" values={{ id: interview.id }} onDone={close}>
          <p>
            {interview.state === "held"
              ? "The candidate has not heard of it, and will not."
              : "Everyone in it is told by email. This cannot be undone."}
          </p>
          <TextareaField name="note" label="A word for them (optional)" rows={3} />
          <SubmitButton size="md" color="red">
            {verb}
          </SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
}
