import type { ReactNode } from "react";
import * as z from "zod";
import { consentInput } from "~/features/candidates/schemas";
import type { ContactChoices } from "~/features/messages/schemas";
import { ownContactInput } from "~/features/messages/schemas";
import { OwnContactPanel } from "~/features/messages/ui/contact-choices";
import { erasureRequestInput, type OwnPrivacy } from "~/features/privacy/schemas";
import { ConsentsPanel, DownloadPanel, ErasurePanel, OpeningsPanel } from "~/features/privacy/ui/own-data";
import { t } from "~/platform/macros";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Columns, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/privacy";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  context: { api },
}: Route.LoaderArgs): Promise<OwnPrivacy & { contact: ContactChoices }> {
  return { ...(await api.ownData.getOwnPrivacy()), contact: await api.messages.getOwnContactChoices() };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { candidates, ownData } = args.context.api;
  return submitForm(args, {
    consent: withForm(consentInput, candidates.setConsent),
    contact: withForm(ownContactInput, args.context.api.messages.setOwnContactChoice),
    erase: withForm(erasureRequestInput, ownData.requestOwnErasure),
    withdraw: withForm(z.object({}), () => ownData.withdrawOwnErasure()),
  });
}

export default function StudentPrivacy({ loaderData: privacy }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader title={t`Privacy`} lead={t`Who may see you, who has looked, and what we hold about you.`} />
      <Columns
        side={
          <>
            <DownloadPanel from="/api/v1/me/privacy/archive" />
            <ErasurePanel privacy={privacy} />
          </>
        }
      >
        <ConsentsPanel privacy={privacy} />
        <OwnContactPanel {...privacy.contact} />
        <OpeningsPanel privacy={privacy} />
      </Columns>
    </>
  );
}
