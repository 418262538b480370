import { IconGavel } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import type { LegalHold } from "~/features/privacy/schemas";
import { listQuery } from "~/platform/lists";
import { Instant } from "~/ui/instant";
import { DataTable } from "~/ui/lists/data-table";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { EmptyState } from "~/ui/surfaces";
import type { Route } from "./+types/holds";
import { PrivacyHeader } from "./privacy-header";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<LegalHold>> {
  return loadListing(request, listQuery, api.privacy.listLegalHolds);
}

export default function Holds({ loaderData: list }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PrivacyHeader title="Legal holds" lead="Nothing erases these people until the hold is lifted on their record." />
      <ListView
        list={list}
        searchLabel="Search by name or email"
        empty={
          <EmptyState icon={IconGavel} title="Nobody is under a legal hold">
            Place one on a <Link to="/admin_view_candidates">candidate's record</Link>.
          </EmptyState>
        }
      >
        <DataTable
          caption="Legal holds"
          rows={list.items}
          columns={{
            Candidate: ({ candidateId, name }) => <Link to={recordPath(candidateId)}>{name}</Link>,
            Reason: ({ reason }) => reason,
            Since: ({ placedAt }) => <Instant value={placedAt} as="date" />,
          }}
        />
      </ListView>
    </>
  );
}
