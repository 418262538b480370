import type { ReactNode } from "react";
import { Link } from "react-router";
import { ENTRY_KINDS, METHODS } from "~/features/payments/labels";
import { AccountTools, TakeBack } from "~/features/payments/ui/account-tools";
import { OfflineForm } from "~/features/payments/ui/admin-forms";
import { Amount } from "~/features/payments/ui/amount";
import { StatementPanel } from "~/features/payments/ui/statement";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { May } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { Columns, Panel } from "~/ui/surfaces";
import type { TabProps } from "./tab-loaders";

export function PaymentsTab({
  summary,
  orders,
  statements,
  course,
  templates,
  funds,
}: TabProps<"payments">): ReactNode {
  const { timeZone } = useSchool();
  const toOrders = (
    <Link to={`/admin/payments?${new URLSearchParams({ q: summary.email })}`} data-screen-only>
      Open in Payments
    </Link>
  );
  const recordFor = (code: string): ReactNode => (
    <May to="payments.manage">
      <FormDialog title="Record a payment" trigger={openButton("Record a payment")}>
        {(close) => <OfflineForm account={{ email: summary.email, course: code }} onDone={close} />}
      </FormDialog>
    </May>
  );
  const receipts = (
    <Panel title="Payments" aside={toOrders}>
      {orders.length === 0 && <Text c="dimmed">None is recorded.</Text>}
      <Lines label="Payments">
        {orders.map((order) => (
          <Line
            key={order.id}
            title={order.description}
            detail={
              <>
                No. {order.number} · {METHODS[order.method]} ·{" "}
                <Instant value={order.paidAt} as="date" timeZone={timeZone} />
              </>
            }
          >
            <div>
              <Amount {...order} />
            </div>
          </Line>
        ))}
      </Lines>
    </Panel>
  );
  return (
    <Columns side={receipts}>
      {statements.map((statement) => (
        <StatementPanel
          key={statement.course}
          statement={statement}
          toolOf={(entry) =>
            entry.canTakeBack && <TakeBack entryId={entry.id} what={`the ${ENTRY_KINDS[entry.kind].toLowerCase()}`} />
          }
          tools={
            <>
              {recordFor(statement.course)}
              <AccountTools course={statement.course} {...{ statement, templates, funds }} />
              <Button variant="default" size="xs" onClick={() => print()}>
                Print
              </Button>
            </>
          }
        />
      ))}
      {!statements.some((one) => one.course === course) && (
        <Panel title={summary.courseName}>
          <Text c="dimmed">
            Nothing has been entered. The price is, when they get a seat, a plan or a scholarship, or pay.
          </Text>
          <Group gap="xs">
            {recordFor(course)}
            <AccountTools {...{ course, templates, funds }} />
          </Group>
        </Panel>
      )}
    </Columns>
  );
}
