import { type ReactNode, useEffect, useState } from "react";
import { LEGAL_TEXTS } from "~/features/site/labels";
import type { LegalText } from "~/features/site/views";
import { Overlay, OverlayPanel } from "~/ui/overlay";
import { Notice } from "~/ui/surfaces";
import { LegalTextView } from "./legal-text";

/** Not through the router, whose failure would swap the page underneath for the error page. */
async function fetchPolicy(): Promise<LegalText> {
  const response = await fetch("/api/v1/site/legal/privacy");
  if (!response.ok) throw new Error(response.statusText);
  const { updatedAt, ...text } = await response.json();
  return { ...text, updatedAt: updatedAt && new Date(updatedAt) };
}

export default function PrivacyDialog({ onClose }: { onClose(): void }): ReactNode {
  const [policy, setPolicy] = useState<LegalText | "loading" | "failed">("loading");
  useEffect(() => void fetchPolicy().then(setPolicy, () => setPolicy("failed")), []);
  return (
    <Overlay label={LEGAL_TEXTS.privacy} onClose={onClose} look="wide">
      <OverlayPanel title={LEGAL_TEXTS.privacy}>
        {policy === "loading" && <p role="status">Loading ....</p>}
        {policy === "failed" && (
          <Notice tone="bad">The policy could not be loaded. Check your connection and try again.</Notice>
        )}
        {typeof policy === "object" && <LegalTextView text={policy} />}
      </OverlayPanel>
    </Overlay>
  );
}
