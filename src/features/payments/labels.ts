/** Stripe charges no less. */
export const MIN_CHARGE_CENTS = 50;

export const OFFLINE_METHODS = { transfer: "Bank transfer", sponsor: "Sponsor", other: "Other" } as const;

export const METHODS = { card: "Card", ...OFFLINE_METHODS } as const;

export const LINK_STATES = {
  open: "Open",
  confirming: "Being paid",
  review: "Wrong amount",
  paid: "Paid",
  expired: "Expired",
  revoked: "Revoked",
} as const;

export const REFUND_STATES = { pending: "On its way", succeeded: "Refunded", failed: "Refund failed" } as const;

export const PAYMENT_FAILED = "Your transaction has failed. Please try again or contact support";

export const SECOND_THOUGHTS = "SECOND_THOUGHTS";
