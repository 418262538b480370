import type { ReactNode } from "react";
import { DISPUTE_STATES, REFUND_STATES } from "~/features/payments/labels";
import type { Receipt } from "~/features/payments/schemas";
import { t } from "~/platform/macros";
import { formatInstant } from "~/platform/time";
import { Text } from "~/ui/kit/text";
import { useSchool } from "~/ui/school";
import { Tag } from "~/ui/tag";
import { useMoney } from "~/ui/use-money";

export function Amount({ amountCents, refunds, isTest }: Receipt): ReactNode {
  const [formatCents, { timeZone }] = [useMoney(), useSchool()];
  return (
    <>
      <strong>{formatCents(amountCents)}</strong> {isTest && <Tag tone="warm">{t`Test`}</Tag>}
      {refunds.map(({ id, state, amountCents: back, refundedAt, isDispute }) => (
        <Text key={id} size="sm" c={state === "failed" ? "var(--danger)" : "dimmed"}>
          {isDispute && state !== "failed" ? DISPUTE_STATES[state] : REFUND_STATES[state]}: {formatCents(back)},{" "}
          {formatInstant(refundedAt, timeZone, "date")}
        </Text>
      ))}
    </>
  );
}
