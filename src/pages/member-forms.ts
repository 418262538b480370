import type { AppLoadContext } from "react-router";
import { activeInput, byUserId } from "~/features/accounts/schemas";
import { type Submit, withForm } from "~/ui/forms/submit-form";

/** What the buttons beside somebody else's account send. They say `userId`, since on some pages the address's id is another. */
export function memberForms({ api }: AppLoadContext): Record<string, Submit> {
  return {
    invite: withForm(byUserId, ({ userId }) => api.accounts.resendInvitation({ id: userId })),
    resetTwoStep: withForm(byUserId, ({ userId }) => api.twoStep.resetTwoStep({ id: userId })),
    active: withForm(activeInput.omit({ id: true }).extend(byUserId.shape), ({ userId, ...rest }) =>
      api.accounts.setActive({ ...rest, id: userId }),
    ),
  };
}
