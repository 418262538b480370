import type { ReactNode } from "react";
import { data } from "react-router";
import type { FeeOffer } from "~/features/payments/schemas";
import { CardsNotSetUp } from "~/features/payments/ui/buyer-parts";
import { FeeForm } from "~/features/payments/ui/fee-form";
import { t } from "~/platform/macros";
import { Sheet } from "~/ui/sheet";
import { useMoney } from "~/ui/use-money";
import type { Route } from "./+types/fee";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<FeeOffer> {
  const fee = await api.payments.getFee();
  if (fee.amountCents === 0) throw data(null, { status: 404 });
  return fee;
}

export default function Fee({ loaderData: { purpose, amountCents, publishableKey } }: Route.ComponentProps): ReactNode {
  const formatCents = useMoney();
  return (
    <Sheet title={purpose} lead={t`${formatCents(amountCents)}, paid once.`}>
      {publishableKey ? <FeeForm publishableKey={publishableKey} amountCents={amountCents} /> : <CardsNotSetUp />}
    </Sheet>
  );
}
