import { IconChecks } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import type { OverduePayment } from "~/features/payments/schemas";
import { listQuery } from "~/platform/lists";
import { formatDate } from "~/platform/time";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { useMoney } from "~/ui/school";
import { EmptyState } from "~/ui/surfaces";
import type { Route } from "./+types/overdue";
import { PaymentsHeader } from "./admin-parts";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<OverduePayment>> {
  return loadListing(request, listQuery, api.payments.listOverduePayments);
}

export default function Overdue({ loaderData: list }: Route.ComponentProps): ReactNode {
  const formatCents = useMoney();
  return (
    <>
      <PaymentsHeader title="Overdue payments" lead="Students whose cohort has begun, and who have not paid in full.">
        <ExportButton from="/api/v1/overdue-payments/export" />
      </PaymentsHeader>
      <ListView
        list={list}
        searchLabel="Search by name or email"
        empty={<EmptyState icon={IconChecks} title="Nobody is overdue" />}
      >
        <DataTable
          caption="Overdue payments"
          rows={list.items}
          columns={{
            Student: ({ candidateId, name }) => <Link to={recordPath(candidateId, "payments")}>{name}</Link>,
            Cohort: ({ cohort }) => cohort,
            Since: ({ since }) => formatDate(since),
            "To go": ({ balanceCents }) => (balanceCents === null ? "Nothing paid yet" : formatCents(balanceCents)),
          }}
        />
      </ListView>
    </>
  );
}
