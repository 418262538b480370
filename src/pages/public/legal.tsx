import type { ReactNode } from "react";
import { LEGAL_TEXTS } from "~/features/site/labels";
import { LegalTextView } from "~/features/site/ui/legal-text";
import type { LegalText } from "~/features/site/views";
import { pathOf } from "~/pages/own-address";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/legal";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<LegalText> {
  return api.site.getLegalText({ kind: pathOf(request) === "/terms" ? "terms" : "privacy" });
}

export default function Legal({ loaderData: text }: Route.ComponentProps): ReactNode {
  return (
    <Sheet wide title={LEGAL_TEXTS[text.kind]}>
      <LegalTextView text={text} />
    </Sheet>
  );
}
