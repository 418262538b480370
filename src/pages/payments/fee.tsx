import type { ReactNode } from "react";
import type { FeeOffer } from "~/features/payments/schemas";
import { CardsNotSetUp } from "~/features/payments/ui/buyer-parts";
import { FeeForm } from "~/features/payments/ui/fee-form";
import { formatCents } from "~/platform/money";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/fee";

export function loader({ context: { api } }: Route.LoaderArgs): Promise<FeeOffer> {
  return api.payments.getFee();
}

export default function Fee({ loaderData: { purpose, amountCents, publishableKey } }: Route.ComponentProps): ReactNode {
  return (
    <Sheet title={purpose} lead={`${formatCents(amountCents)}, paid once.`}>
      {publishableKey ? <FeeForm publishableKey={publishableKey} amountCents={amountCents} /> : <CardsNotSetUp />}
    </Sheet>
  );
}
