import { deleteRecordedPayment, recordPayment, refundOrder } from "~/features/payments/server/bookkeeping";
import { getPaymentStatus, getPurchase, startCheckout } from "~/features/payments/server/checkout";
import { getFee, setFeePurpose, startFeePayment } from "~/features/payments/server/fee";
import { getPaymentInstructions, setPaymentInstructions } from "~/features/payments/server/instructions";
import {
  createPurchaseLink,
  exportPurchaseLinks,
  listDuePayments,
  listPurchaseLinks,
  mailPurchaseLink,
  revokePurchaseLink,
} from "~/features/payments/server/links";
import { exportOrders, getReceipt, listOrders, listReceipts, totalOrders } from "~/features/payments/server/orders";
import { receiveStripeEvent } from "~/features/payments/server/webhook";

export const paymentsRouter = {
  payments: {
    createPurchaseLink,
    listPurchaseLinks,
    exportPurchaseLinks,
    mailPurchaseLink,
    revokePurchaseLink,
    getPaymentInstructions,
    setPaymentInstructions,
    getPurchase,
    startCheckout,
    getPaymentStatus,
    getFee,
    setFeePurpose,
    startFeePayment,
    receiveStripeEvent,
    listOrders,
    totalOrders,
    exportOrders,
    listDuePayments,
    listReceipts,
    getReceipt,
    recordPayment,
    deleteRecordedPayment,
    refundOrder,
  },
};
