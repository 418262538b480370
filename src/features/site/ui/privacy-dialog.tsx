import { type ReactNode, useEffect, useState } from "react";
import { LEGAL_TEXTS } from "~/features/site/labels";
import type { LegalText } from "~/features/site/views";
import { Trans } from "~/platform/macros";
import { callApi } from "~/ui/call-api";
import { Notice } from "~/ui/notice";
import { Overlay, OverlayPanel } from "~/ui/overlay";
import { LegalTextView } from "./legal-text";

/** Not through the router, whose failure would swap the page underneath for the error page. */
async function fetchPolicy(): Promise<LegalText | "failed"> {
  const { result } = await callApi<LegalText>("GET", "site/legal/privacy");
  // JSON carries the date as text.
  return result ? { ...result, updatedAt: result.updatedAt ? new Date(result.updatedAt) : null } : "failed";
}

export default function PrivacyDialog({ onClose }: { onClose(): void }): ReactNode {
  const [policy, setPolicy] = useState<LegalText | "loading" | "failed">("loading");
  useEffect(() => void fetchPolicy().then(setPolicy), []);
  return (
    <Overlay label={LEGAL_TEXTS.privacy} onClose={onClose} look="wide">
      <OverlayPanel title={LEGAL_TEXTS.privacy}>
        {policy === "loading" && (
          <p role="status">
            <Trans>Loading ....</Trans>
          </p>
        )}
        {policy === "failed" && (
          <Notice tone="bad">
            <Trans>The policy could not be loaded. Check your connection and try again.</Trans>
          </Notice>
        )}
        {typeof policy === "object" && <LegalTextView text={policy} />}
      </OverlayPanel>
    </Overlay>
  );
}
