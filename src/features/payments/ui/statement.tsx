import type { ReactNode } from "react";
import { entryLabel } from "~/features/payments/labels";
import type { Statement } from "~/features/payments/ledger-schemas";
import type { PlanStanding } from "~/features/payments/schemas";
import { Trans, t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { Group } from "~/ui/kit/layout";
import { Text, Title } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { useMoney } from "~/ui/use-money";

export function Schedule({ plan: { instalments, hasDeposit } }: { plan: PlanStanding }): ReactNode {
  const formatCents = useMoney();
  return (
    <Lines label={t`Payment plan`}>
      {instalments
        .map((one, place) => ({ ...one, place }))
        .map(({ place, dueOn, amountCents, leftCents, overdue }) => {
          const left = formatCents(leftCents);
          return (
            <Line
              key={place}
              title={formatDate(dueOn)}
              detail={[
                hasDeposit && place === 0 && t`Deposit`,
                leftCents > 0 && leftCents !== amountCents && t`${left} left`,
              ]
                .filter(Boolean)
                .join(" · ")}
            >
              {overdue && <Tag tone="warm">{t`Overdue`}</Tag>}
              {leftCents === 0 && <Tag tone="good">{t`Settled`}</Tag>}
              {formatCents(amountCents)}
            </Line>
          );
        })}
    </Lines>
  );
}

function balanceInWords({ balanceCents, closed }: Statement, formatCents: (cents: number) => string): string {
  const amount = formatCents(Math.abs(balanceCents));
  if (balanceCents !== 0) return balanceCents > 0 ? t`${amount} to go` : t`${amount} paid too much`;
  return closed ? t`Closed. Nothing is owed.` : t`Nothing is owed.`;
}

interface StatementProps {
  statement: Statement;
  tools?: ReactNode;
  /** What stands at the end of an entry. */
  toolOf?(entry: Statement["entries"][number]): ReactNode;
}

export function StatementPanel({ statement, tools, toolOf }: StatementProps): ReactNode {
  const formatCents = useMoney();
  const promised = formatCents(statement.promisedCents);
  return (
    <Panel title={statement.courseName}>
      <Group justify="space-between">
        <Text fz="1.35rem" fw={650}>
          {balanceInWords(statement, formatCents)}
        </Text>
        <Group gap="xs" data-screen-only>
          {tools}
        </Group>
      </Group>
      {statement.promisedCents > 0 && (
        <Text
          size="sm"
          c="dimmed"
        >{t`A scholarship of ${promised} comes off with the next payment, as the open purchase link says.`}</Text>
      )}
      {statement.plan && (
        <>
          <Title order={3} fz="1rem">
            <Trans>Payment plan</Trans>
          </Title>
          <Schedule plan={statement.plan} />
        </>
      )}
      <Title order={3} fz="1rem">
        <Trans>Statement</Trans>
      </Title>
      <Lines label={t`Statement`}>
        {statement.entries.map((entry) => {
          const balance = formatCents(entry.balanceCents);
          return (
            <Line
              key={entry.id}
              title={entryLabel(entry)}
              detail={[formatDate(entry.on), entry.note].filter(Boolean).join(" · ")}
            >
              {toolOf?.(entry)}
              <div style={{ textAlign: "right", fontVariantNumeric: "tabular-nums" }}>
                {formatCents(entry.owedCents)}
                <Text size="xs" c="dimmed">{t`Balance ${balance}`}</Text>
              </div>
            </Line>
          );
        })}
      </Lines>
    </Panel>
  );
}
