import { IconReceipt } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { PaymentStatus } from "~/features/payments/schemas";
import { ContactButton, PaymentOutcome } from "~/features/payments/ui/buyer-parts";
import { id } from "~/platform/fields";
import { t } from "~/platform/macros";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/success";

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<PaymentStatus | null> {
  const payment = id.safeParse(new URL(request.url).searchParams.get("payment")).data;
  return payment ? api.payments.getPaymentStatus({ id: payment }) : null;
}

export default function Success({ loaderData: status }: Route.ComponentProps): ReactNode {
  if (status) return <PaymentOutcome status={status} />;
  return (
    <Sheet
      icon={IconReceipt}
      title={t`No payment to show`}
      lead={t`This address names no payment. If you have paid, your order number is in the receipt that we mailed you.`}
    >
      <ContactButton />
    </Sheet>
  );
}
