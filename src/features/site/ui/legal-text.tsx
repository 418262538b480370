import type { ReactNode } from "react";
import type { LegalText } from "~/features/site/views";
import { Trans } from "~/platform/macros";
import { ownPath } from "~/platform/speech";
import { Instant } from "~/ui/instant";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { RichTextView } from "~/ui/rich-text/rich-text-view";

export function LegalTextView({ text: { kind, body, updatedAt } }: { text: LegalText }): ReactNode {
  return (
    <>
      {updatedAt ? (
        <Text size="sm" c="dimmed">
          <Trans>
            Last updated <Instant value={updatedAt} as="date" />
          </Trans>
        </Text>
      ) : (
        <Notice>
          <Trans>
            This is a template. The school has not replaced it with its own text, and no lawyer has reviewed it.
          </Trans>
        </Notice>
      )}
      <RichTextView text={body} />
      {kind === "privacy" && (
        <a href={ownPath("/your-data")}>
          <Trans>See, download or erase your data</Trans>
        </a>
      )}
    </>
  );
}
