import { IconBook2 } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import type { EntryKind } from "~/features/payments/labels";
import { ENTRY_KINDS, entryLabel } from "~/features/payments/labels";
import type { LedgerLine, LedgerList } from "~/features/payments/ledger-schemas";
import { ledgerQuery } from "~/features/payments/ledger-schemas";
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
import type { Route } from "./+types/ledger";
import { PaymentsHeader } from "./admin-parts";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<LedgerLine> & LedgerList> {
  return loadListing(request, ledgerQuery, api.ledger.listLedger);
}

export default function Ledger({ loaderData: list }: Route.ComponentProps): ReactNode {
  const formatCents = useMoney();
  const totals = (Object.keys(ENTRY_KINDS) as EntryKind[]).flatMap((kind) =>
    list.totals[kind] ? [[ENTRY_KINDS[kind], formatCents(list.totals[kind])]] : [],
  );
  return (
    <>
      <PaymentsHeader
        title="Ledger"
        lead="Entries are only ever added, so a past period never changes. The export is a journal for your bookkeeper."
      >
        <ExportButton from="/api/v1/ledger/export" />
      </PaymentsHeader>
      <ListView
        list={list}
        searchLabel="Search by name, number or fund"
        filters={[filterOf("kind", "Kind", "All kinds", ENTRY_KINDS)]}
        more={[
          { name: "from", label: "Entered on or after", type: "date" },
          { name: "to", label: "Entered on or before", type: "date" },
        ]}
        empty={<EmptyState icon={IconBook2} title="Nothing has been entered yet" />}
      >
        {totals.length > 0 && (
          <Panel>
            <Facts items={Object.fromEntries(totals)} />
          </Panel>
        )}
        <DataTable
          caption="Ledger"
          rows={list.items}
          columns={{
            Entry: (row) => (
              <div>
                {entryLabel(row)}
                <Text size="xs" c="dimmed">
                  {row.note ?? row.courseName}
                </Text>
              </div>
            ),
            Who: ({ candidateId, name }) =>
              candidateId && name ? (
                <Link to={recordPath(candidateId, "payments")}>{name}</Link>
              ) : (
                (name ?? "A deleted record")
              ),
            Entered: ({ bookedOn, on }) => (
              <div style={{ whiteSpace: "nowrap" }}>
                {formatDate(bookedOn)}
                {on !== bookedOn && (
                  <Text size="xs" c="dimmed">
                    for {formatDate(on)}
                  </Text>
                )}
              </div>
            ),
            Debit: ({ debit }) => debit,
            Credit: ({ credit }) => credit,
            Amount: ({ amountCents }) => <strong>{formatCents(amountCents)}</strong>,
          }}
        />
      </ListView>
    </>
  );
}
