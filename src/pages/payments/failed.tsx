import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { PaymentFailed } from "~/features/payments/ui/buyer-parts";

export default function Failed(): ReactNode {
  const purchaseId = useSearchParams()[0].get("purchase");
  return <PaymentFailed retry={purchaseId ? `/purchase/${encodeURIComponent(purchaseId)}` : "/payment"} />;
}
