import { msg, t } from "~/platform/macros";
import { worded } from "~/platform/words";

/** Stripe charges no less. */
export const MIN_CHARGE_CENTS = 50;

const OFFLINE = {
  transfer: msg`Bank transfer`,
  cash: msg`Cash`,
  check: msg`Check`,
  sponsor: msg`Sponsor`,
  other: msg`Other`,
};

export const OFFLINE_METHODS = worded({ ...OFFLINE });

export const METHODS = worded({ card: msg`Card`, ...OFFLINE });

export const LINK_STATES = {
  open: "Open",
  confirming: "Being paid",
  review: "Wrong amount",
  paid: "Paid",
  refunded: "Refunded",
  expired: "Expired",
  revoked: "Revoked",
} as const;

export const REFUND_STATES = worded({ pending: msg`On its way`, succeeded: msg`Refunded`, failed: msg`Refund failed` });

export const PAYMENT_FAILED = msg`Your transaction has failed. Please try again or contact support`;

export const SECOND_THOUGHTS = "SECOND_THOUGHTS";

/** Stripe's own pages follow the browser unless they are told, and refuse a language that they do not have. */
export const stripeLocale = (language: string | null): "es-419" | "auto" => (language === "es" ? "es-419" : "auto");

export const DISPUTE_STATES = worded({ pending: msg`Disputed`, succeeded: msg`Taken back by the bank` });

export const ENTRY_KINDS = worded({
  price: msg`Tuition`,
  scholarship: msg`Scholarship`,
  sponsorship: msg`Billed to a sponsor`,
  payment: msg`Payment`,
  refund: msg`Refund`,
  dispute: msg`Taken back by the bank`,
  correction: msg`Correction`,
  closing: msg`Closed on leaving`,
});

export type EntryKind = keyof typeof ENTRY_KINDS;

/** By the most days overdue that each holds. @english */
export const AGES = {
  "30": "1 to 30 days",
  "60": "31 to 60 days",
  "90": "61 to 90 days",
  more: "Over 90 days",
} as const;

/** @english */
export const INTERVALS = { month: "Every month", fortnight: "Every two weeks", week: "Every week" } as const;

export const MAX_INSTALMENTS = 60;

export function entryLabel({
  kind,
  undoes,
  about,
}: {
  kind: EntryKind;
  undoes: boolean;
  about: string | null;
}): string {
  if (kind === "closing" && undoes) return t`Owed again`;
  const what = [ENTRY_KINDS[kind], about && /^\d+$/.test(about) ? t`no. ${{ number: about }}` : about]
    .filter(Boolean)
    .join(", ");
  return undoes ? t`Taken back: ${what}` : what;
}
