import { IconLinkOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { unsubscribeInput } from "~/features/messages/schemas";
import { Trans, t } from "~/platform/macros";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/unsubscribe";
import type { OrDeadLink } from "./dead-link";
import { orDeadLink } from "./dead-link";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<OrDeadLink<{ subscribed: boolean }>> {
  return orDeadLink(api.messages.getSubscription(params));
}

/** A mail program's one click posts here too. */
export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(unsubscribeInput, args.context.api.messages.unsubscribe));
}

export default function Unsubscribe({ loaderData }: Route.ComponentProps): ReactNode {
  const { name: school } = useSchool();
  if (!loaderData)
    return (
      <Sheet
        icon={IconLinkOff}
        title={t`This link no longer works`}
        lead={t`Use the link in a later mail, or ask us to unsubscribe you.`}
      >
        <Link to="/#contactUs">
          <Trans>Write to the school</Trans>
        </Link>
      </Sheet>
    );
  const { subscribed } = loaderData;
  return (
    <Sheet
      title={subscribed ? t`Stop the news from ${school}?` : t`You are unsubscribed`}
      lead={t`Mail about your own application or studies comes in any case.`}
    >
      <ActionForm values={subscribed ? {} : { again: "on" }}>
        <SubmitButton size="md" variant={subscribed ? "filled" : "default"}>
          {subscribed ? t`Unsubscribe` : t`Subscribe again`}
        </SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
