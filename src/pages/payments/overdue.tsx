import { IconChecks } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { AGES } from "~/features/payments/labels";
import type { OverdueList, OverduePayment } from "~/features/payments/schemas";
import { overdueQuery } from "~/features/payments/schemas";
import { formatDate } from "~/platform/time";
import { Facts } from "~/ui/facts";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { EmptyState, Panel } from "~/ui/surfaces";
import { useMoney } from "~/ui/use-money";
import type { Route } from "./+types/overdue";
import { PaymentsHeader } from "./admin-parts";

export function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<Listing<OverduePayment> & OverdueList> {
  return loadListing(request, overdueQuery, api.payments.listOverduePayments);
}

export default function Overdue({ loaderData: list }: Route.ComponentProps): ReactNode {
  const formatCents = useMoney();
  return (
    <>
      <PaymentsHeader
        title="Overdue payments"
        lead="Missed installments, and without a plan what is left once the cohort has begun."
      >
        <ExportButton from="/api/v1/overdue-payments/export" />
      </PaymentsHeader>
      <ListView
        list={list}
        searchLabel="Search by name or email"
        filters={[filterOf("age", "Oldest debt", "Any age", AGES)]}
        empty={<EmptyState icon={IconChecks} title="Nobody is overdue" />}
      >
        <Panel>
          <Facts
            items={Object.fromEntries(
              (Object.keys(AGES) as (keyof typeof AGES)[]).map((age) => [AGES[age], formatCents(list.byAge[age])]),
            )}
          />
        </Panel>
        <DataTable
          caption="Overdue payments"
          rows={list.items}
          columns={{
            Student: ({ candidateId, name }) => <Link to={recordPath(candidateId, "payments")}>{name}</Link>,
            Cohort: ({ cohort }) => cohort,
            Since: ({ since, days }) => `${formatDate(since)} (${days} ${days === 1 ? "day" : "days"})`,
            Overdue: ({ overdueCents }) => <strong>{formatCents(overdueCents)}</strong>,
            "To go": ({ balanceCents, promisedCents }) => (
              <>
                {formatCents(balanceCents)}
                {promisedCents > 0 && (
                  <Text size="sm" c="dimmed">
                    Less {formatCents(promisedCents)} promised in a link
                  </Text>
                )}
              </>
            ),
          }}
        />
      </ListView>
    </>
  );
}
