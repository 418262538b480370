import { randomUUID } from "node:crypto";
import { admin, adminOnly, anyone, fresh, type Row, STUDENT, school } from "./cast";

const link = () => ({ email: fresh(), course: "FullStack" });
const { id: purchaseId } = await admin.ok("POST", "purchase-links", link());
const offline = { email: STUDENT, course: "FullStack", amountCents: 1000, method: "transfer" };
const order = await admin.ok("POST", "orders", offline);
const [payment] = await school.sql(
  "insert into card_payments (amount_cents, description) values (2500, 'Fee') returning id",
);

// This school has no Stripe keys, so what needs them is refused to everybody alike.
export const PAYMENT_ROWS: Record<string, Row> = {
  "payments.createPurchaseLink": adminOnly(link),
  "payments.listPurchaseLinks": adminOnly(),
  "payments.exportPurchaseLinks": adminOnly(),
  "payments.mailPurchaseLink": adminOnly(() => ({ id: purchaseId })),
  "payments.revokePurchaseLink": adminOnly(() => admin.ok("POST", "purchase-links", link())),
  "payments.getPurchase": anyone(() => ({ purchaseId })),
  "payments.startCheckout": { ...anyone(() => ({ purchaseId })), answer: 409 },
  "payments.getPaymentStatus": anyone(() => payment),
  "payments.getPaymentInstructions": adminOnly(),
  "payments.setPaymentInstructions": adminOnly(() => ({ instructions: "By transfer" })),
  "payments.getFee": anyone(),
  "payments.setFeePurpose": adminOnly(() => ({ purpose: "Lab fee" })),
  "payments.startFeePayment": {
    ...anyone(() => ({ requestId: randomUUID(), name: "A B", email: fresh(), phone: "+1 202 555 0143" })),
    answer: 409,
  },
  "payments.receiveStripeEvent": { ...anyone(), answer: 400 },
  "payments.listOrders": adminOnly(),
  "payments.totalOrders": adminOnly(),
  "payments.exportOrders": adminOnly(),
  "payments.listDuePayments": { allowed: ["student", "otherStudent"] },
  "payments.listReceipts": { allowed: ["student", "otherStudent"] },
  "payments.getReceipt": { allowed: ["student"], hidden: ["otherStudent"], input: () => ({ id: order.id }) },
  "payments.recordPayment": adminOnly(() => offline),
  "payments.deleteRecordedPayment": adminOnly(() => admin.ok("POST", "orders", offline)),
  "payments.refundOrder": adminOnly(() => ({ id: order.id, amountCents: 1 })),
};
