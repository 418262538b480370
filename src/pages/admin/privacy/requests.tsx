import { IconEraser } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { ANSWER_DAYS, REQUEST_STATES } from "~/features/privacy/labels";
import { declineInput, type ErasureRequest, requestQuery } from "~/features/privacy/schemas";
import { RequestTable } from "~/features/privacy/ui/requests";
import { byId } from "~/platform/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { EmptyState } from "~/ui/surfaces";
import type { Route } from "./+types/requests";
import { PrivacyHeader } from "./privacy-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<ErasureRequest>; mailed: boolean }> {
  return {
    list: await loadListing(request, requestQuery, api.privacy.listErasureRequests),
    mailed: (await api.reports.getFirstSteps()).done.mail,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { privacy } = args.context.api;
  return submitForm(args, {
    erase: withForm(byId, privacy.carryOutErasure),
    decline: withForm(declineInput, privacy.declineErasure),
  });
}

export default function Requests({ loaderData: { list, mailed } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PrivacyHeader
        title="Privacy"
        lead={`People who ask to be erased are promised an answer within ${ANSWER_DAYS} days.`}
      />
      <ListView
        list={list}
        searchLabel="Search by name or email"
        filters={[filterOf("state", "State", "All requests", REQUEST_STATES)]}
        empty={
          <EmptyState icon={IconEraser} title="Nobody has asked for erasure">
            People ask in their account, or at <Link to="/your-data">/your-data</Link>.
          </EmptyState>
        }
      >
        <RequestTable requests={list.items} mailed={mailed} />
      </ListView>
    </>
  );
}
