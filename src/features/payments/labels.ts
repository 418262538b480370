import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

/** Stripe charges no less. */
export const MIN_CHARGE_CENTS = 50;

const OFFLINE = { transfer: msg`Bank transfer`, sponsor: msg`Sponsor`, other: msg`Other` };

export const OFFLINE_METHODS = worded({ ...OFFLINE });

export const METHODS = worded({ card: msg`Card`, ...OFFLINE });

export const LINK_STATES = {
  open: "Open",
  confirming: "Being paid",
  review: "Wrong amount",
  paid: "Paid",
  expired: "Expired",
  revoked: "Revoked",
} as const;

export const REFUND_STATES = worded({ pending: msg`On its way`, succeeded: msg`Refunded`, failed: msg`Refund failed` });

export const PAYMENT_FAILED = msg`Your transaction has failed. Please try again or contact support`;

export const SECOND_THOUGHTS = "SECOND_THOUGHTS";

/** Stripe's own pages follow the browser unless they are told, and refuse a language that they do not have. */
export const stripeLocale = (language: string | null): "es-419" | "auto" => (language === "es" ? "es-419" : "auto");
