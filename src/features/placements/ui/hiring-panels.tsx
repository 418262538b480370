import type { ReactNode } from "react";
import type { HiringDocument, Offer } from "~/features/placements/schemas";
import { t } from "~/platform/macros";
import type { Role } from "~/platform/roles";
import { Disclosure } from "~/ui/disclosure";
import { Panel } from "~/ui/surfaces";
import { DocumentCards } from "./document-views";
import { OfferCards } from "./offer-views";

export interface Hiring {
  offers: Offer[];
  documents: HiringDocument[];
}

const stands = ({ state }: Offer): boolean => state === "open" || state === "accepted";

/** One person's offers and documents, for them or an admin. Nothing shows until there are some. */
export function HiringPanels({ hiring: { offers, documents }, viewer }: { hiring: Hiring; viewer: Role }): ReactNode {
  const current = offers.some(stands) ? offers.filter(stands) : offers.slice(0, 1);
  const past = offers.filter((offer) => !current.includes(offer));
  return (
    <>
      {offers.length > 0 && (
        <Panel title={t`Job offers`}>
          <OfferCards offers={current} viewer={viewer} />
          {past.length > 0 && (
            <Disclosure label={t`Past offers (${past.length})`}>
              <OfferCards offers={past} viewer={viewer} />
            </Disclosure>
          )}
        </Panel>
      )}
      {documents.length > 0 && (
        <Panel title={t`Documents`}>
          <DocumentCards documents={documents} viewer={viewer} />
        </Panel>
      )}
    </>
  );
}
