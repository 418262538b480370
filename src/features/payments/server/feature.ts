import type { Feature } from "~/platform/server/feature";
import { deleteRecordedPayment, recordPayment, refundOrder } from "./bookkeeping";
import { followSeat } from "./books";
import { getPaymentStatus, getPurchase, startCheckout } from "./checkout";
import { holdsPayments } from "./currency";
import { getFee, setFeePurpose, startFeePayment } from "./fee";
import { stripeCheck } from "./health-check";
import { getPaymentInstructions, setPaymentInstructions } from "./instructions";
import {
  createPurchaseLink,
  exportPurchaseLinks,
  listDuePayments,
  listPurchaseLinks,
  mailPurchaseLink,
  revokePurchaseLink,
} from "./links";
import { exportOrders, getReceipt, listOrders, listReceipts, totalOrders } from "./orders";
import { exportOverduePayments, listOverduePayments } from "./overdue";
import { checkPaymentJob, reconcilePayments } from "./reconciliation";
import { readRefundsJob, sendRefundJob } from "./refund-sync";
import { PAYMENT_RULES } from "./table-rules";
import { readTuition } from "./tuition";
import { receiveStripeEvent } from "./webhook";

export const paymentsFeature = {
  procedures: {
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
      listOverduePayments,
      exportOverduePayments,
      exportOrders,
      listDuePayments,
      listReceipts,
      getReceipt,
      recordPayment,
      deleteRecordedPayment,
      refundOrder,
    },
  },
  jobs: [checkPaymentJob, sendRefundJob, readRefundsJob],
  chores: [reconcilePayments],
  on: { seatsJoined: followSeat },
  answers: { tuition: readTuition, holdsMoney: holdsPayments },
  checks: [stripeCheck],
  tables: PAYMENT_RULES,
} satisfies Feature;
