import { IconReceipt } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { METHODS } from "~/features/payments/labels";
import type { Statement } from "~/features/payments/ledger-schemas";
import type { Receipt } from "~/features/payments/schemas";
import { Amount } from "~/features/payments/ui/amount";
import { PayButton } from "~/features/payments/ui/buyer-parts";
import { StatementPanel } from "~/features/payments/ui/statement";
import { listQuery } from "~/platform/lists";
import { Trans, t } from "~/platform/macros";
import { Instant } from "~/ui/instant";
import { DataTable } from "~/ui/lists/data-table";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { Pager } from "~/ui/lists/pager";
import { useSchool } from "~/ui/school";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/receipts";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<Listing<Receipt> & { statements: Statement[] }> {
  return {
    ...(await loadListing(request, listQuery, api.payments.listReceipts)),
    statements: (await api.ledger.listOwnAccounts()).items,
  };
}

export default function Receipts({ loaderData: list }: Route.ComponentProps): ReactNode {
  const { timeZone } = useSchool();
  return (
    <>
      <PageHeader
        title={t`Payments`}
        lead={t`What is owed to ${{ school: useSchool().name }}, and what has been paid. Open a payment to print its receipt.`}
      />
      {list.statements.map((statement) => (
        <StatementPanel
          key={statement.course}
          statement={statement}
          tools={statement.plan && statement.balanceCents > 0 && <PayButton purchaseId={statement.plan.linkId} />}
        />
      ))}
      {list.items.length === 0 ? (
        <Panel>
          <EmptyState icon={IconReceipt} title={t`No payments yet`}>
            <Trans>A receipt appears here, and comes by email, as soon as a payment is confirmed.</Trans>
          </EmptyState>
        </Panel>
      ) : (
        <>
          <DataTable
            caption={t`Receipts`}
            rows={list.items}
            columns={{
              [t`For`]: ({ id, description }) => (
                <Link to={`/student_receipts/${id}`}>
                  <strong>{description}</strong>
                </Link>
              ),
              [t`Order number`]: ({ number }) => number,
              [t`Date`]: ({ paidAt }) => <Instant value={paidAt} as="date" timeZone={timeZone} />,
              [t`Paid by`]: ({ method }) => METHODS[method],
              [t`Amount`]: Amount,
            }}
          />
          <Pager list={list} />
        </>
      )}
    </>
  );
}
