import { IconBriefcase } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { OFFER_STATES } from "~/features/placements/labels";
import { closingInput, type Handover, type Offer, offerQuery, placementEndInput } from "~/features/placements/schemas";
import { AwaitingOffer } from "~/features/placements/ui/awaiting-offer";
import { OfferTable } from "~/features/placements/ui/offer-views";
import { pathOf } from "~/pages/own-address";
import { useViewer } from "~/pages/viewer";
import { byId } from "~/platform/fields";
import { isStaff } from "~/platform/roles";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadAll, loadListing } from "~/ui/lists/listing";
import { Notice } from "~/ui/notice";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/offers";
import { HiringTabs } from "./hiring-tabs";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<Offer>; waiting: Handover[] }> {
  const forCompany = pathOf(request) === "/offers";
  return {
    list: await loadListing(request, offerQuery, api.placements.listOffers),
    waiting: forCompany ? await loadAll((paging) => api.placements.listHandovers({ needs: "offer", ...paging })) : [],
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { placements } = args.context.api;
  return submitForm(args, {
    acceptOffer: withForm(byId, placements.acceptOffer),
    declineOffer: withForm(closingInput, placements.declineOffer),
    withdrawOffer: withForm(closingInput, placements.withdrawOffer),
    endPlacement: withForm(placementEndInput, placements.endPlacement),
    reinstatePlacement: withForm(byId, placements.reinstatePlacement),
  });
}

export default function Offers({ loaderData: { list, waiting } }: Route.ComponentProps): ReactNode {
  const { role } = useViewer();
  const [params] = useSearchParams();
  return (
    <>
      <PageHeader title="Offers" lead="Unanswered offers first, then hires and past offers.">
        <ExportButton from="/api/v1/offers/export" />
      </PageHeader>
      {!isStaff(role) && <HiringTabs />}
      {params.has("sent") && <Notice tone="good">Your offer has been sent. You get a mail when it is answered.</Notice>}
      <AwaitingOffer handovers={waiting} />
      <ListView
        list={list}
        searchLabel="Search by name or role"
        filters={[filterOf("state", "Status", "Any status", OFFER_STATES)]}
        empty={
          <EmptyState icon={IconBriefcase} title="No offers yet">
            An offer can be made once the feedback on an interview says Accepted.
          </EmptyState>
        }
      >
        <OfferTable offers={list.items} viewer={role} />
      </ListView>
    </>
  );
}
