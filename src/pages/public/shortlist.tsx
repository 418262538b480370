import { IconLinkOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { ShortlistPage } from "~/features/openings/shortlist-schemas";
import { ShortlistView } from "~/features/openings/ui/shortlist-view";
import { t } from "~/platform/macros";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/shortlist";
import type { OrDeadLink } from "./dead-link";
import { orDeadLink } from "./dead-link";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<OrDeadLink<ShortlistPage>> {
  return orDeadLink(api.shortlists.getShortlistPage(params));
}

export default function Shortlist({ loaderData }: Route.ComponentProps): ReactNode {
  if (loaderData) return <ShortlistView {...loaderData} />;
  return (
    <Sheet
      icon={IconLinkOff}
      title={t`This link no longer works`}
      lead={t`A shortlist is shown for a limited time. Please ask whoever sent it for a new one.`}
    />
  );
}
