import type { Feature } from "~/platform/server/feature";
import { deleteRecordedPayment, recordPayment, refundOrder } from "./bookkeeping";
import { followSeat } from "./books";
import { getPaymentStatus, getPurchase, startCheckout } from "./checkout";
import { getFee, setFeePurpose, startFeePayment } from "./fee";
import { awardScholarship, deleteFund, listFunds, saveFund } from "./funds";
import { stripeCheck } from "./health-check";
import { chargesMoney, dealsInMoney, holdsPayments } from "./holdings";
import { getPaymentInstructions, setPaymentInstructions } from "./instructions";
import {
  downloadInvoice,
  issueInvoice,
  listDebtors,
  listInvoices,
  recordInvoicePayment,
  voidInvoice,
} from "./invoices";
import { readTuition } from "./ledger/balances";
import { keepSeatsFree } from "./ledger/entries";
import { followPayers } from "./ledger/following";
import { exportLedger, listLedger } from "./ledger/journal";
import { prepareBooks } from "./ledger/opening";
import { correctAccount, listAccounts, listOwnAccounts, takeBackEntry } from "./ledger/statements";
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
import { remindOfInstalments } from "./plans/plan-mail";
import { addPlanTemplate, deletePlanTemplate, listPlanTemplates, setPaymentPlan } from "./plans/planning";
import { depositDue } from "./plans/plans";
import { planWithSeat } from "./plans/seat-plans";
import { checkPaymentJob, reconcilePayments } from "./reconciliation";
import { readDisputesJob, readRefundsJob, sendRefundJob } from "./refund-sync";
import { PAYMENT_RULES } from "./table-rules";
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
    ledger: {
      ...{ listAccounts, listOwnAccounts, correctAccount, takeBackEntry, listLedger, exportLedger },
      ...{
        listPlanTemplates,
        addPlanTemplate,
        deletePlanTemplate,
        setPaymentPlan,
        listFunds,
        saveFund,
        deleteFund,
        awardScholarship,
      },
      ...{ listInvoices, listDebtors, issueInvoice, recordInvoicePayment, voidInvoice, downloadInvoice },
    },
  },
  jobs: [checkPaymentJob, sendRefundJob, readRefundsJob, readDisputesJob],
  prepare: prepareBooks,
  chores: [reconcilePayments, remindOfInstalments],
  on: {
    seatsJoined: followSeat,
    peopleChanged: followPayers,
    seatOffered: planWithSeat,
    priceIntroduced: keepSeatsFree,
  },
  answers: { tuition: readTuition, holdsMoney: holdsPayments, depositDue, dealsInMoney },
  checks: [stripeCheck],
  parts: { payments: chargesMoney },
  tables: PAYMENT_RULES,
} satisfies Feature;
