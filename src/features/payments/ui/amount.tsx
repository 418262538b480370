import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { REFUND_STATES } from "~/features/payments/labels";
import type { Receipt } from "~/features/payments/schemas";
import { useMoney } from "~/ui/school";

export function Amount({ amountCents, refunds }: Receipt): ReactNode {
  const formatCents = useMoney();
  return (
    <>
      <strong>{formatCents(amountCents)}</strong>
      {refunds.map(({ id, state, amountCents: back }) => (
        <Text key={id} size="sm" c={state === "failed" ? "var(--mantine-color-error)" : "dimmed"}>
          {REFUND_STATES[state]}: {formatCents(back)}
        </Text>
      ))}
    </>
  );
}
