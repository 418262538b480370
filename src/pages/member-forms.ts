import type { AppLoadContext } from "react-router";
import { activeInput, byUserId } from "~/features/accounts/schemas";
import { type Submit, withForm } from "~/ui/forms/submit-form";

/** What the buttons beside somebody else's account send. */
export function memberForms({ api }: AppLoadContext): Record<string, Submit> {
  return {
    invite: withForm(byUserId, ({ userId }) => api.accounts.resendInvitation({ id: userId })),
    resetTwoStep: withForm(byUserId, ({ userId }) => api.twoStep.resetTwoStep({ id: userId })),
    active: withForm(activeInput, api.accounts.setActive),
  };
}
