import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { REFUND_STATES } from "~/features/payments/labels";
import type { Receipt } from "~/features/payments/schemas";
import { formatCents } from "~/platform/money";

export function Amount({ amountCents, refunds }: Receipt): ReactNode {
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
