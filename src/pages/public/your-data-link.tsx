import { IconLinkOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { consentInput } from "~/features/candidates/schemas";
import { erasureRequestInput, type OwnPrivacy } from "~/features/privacy/schemas";
import { ConsentsPanel, DownloadPanel, ErasurePanel, OpeningsPanel } from "~/features/privacy/ui/own-data";
import { byToken } from "~/platform/fields";
import { Trans, t } from "~/platform/macros";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/your-data-link";
import { type OrDeadLink, orDeadLink } from "./dead-link";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<OrDeadLink<OwnPrivacy>> {
  return orDeadLink(api.ownData.getPrivacyByLink(params));
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { ownData } = args.context.api;
  return submitForm(args, {
    consent: withForm(consentInput.extend(byToken.shape), ownData.setConsentByLink),
    erase: withForm(erasureRequestInput.extend(byToken.shape), ownData.requestErasureByLink),
    withdraw: withForm(byToken, ownData.withdrawErasureByLink),
  });
}

export default function YourDataLink({ loaderData: privacy, params }: Route.ComponentProps): ReactNode {
  if (!privacy) {
    return (
      <Sheet icon={IconLinkOff} title={t`This link no longer works`} lead={t`A link to your data works for 24 hours.`}>
        <Link to="/your-data">
          <Trans>Ask for a new link</Trans>
        </Link>
      </Sheet>
    );
  }
  return (
    <Sheet wide title={t`Your data`} lead={t`What we hold under ${privacy.email}.`}>
      <DownloadPanel from={`/api/v1/privacy-links/${params.token}/archive`} />
      <ConsentsPanel privacy={privacy} />
      <OpeningsPanel privacy={privacy} />
      <ErasurePanel privacy={privacy} />
    </Sheet>
  );
}
