import type { Audience } from "./labels";
import { AUDIENCES } from "./labels";

/** The last is the school's word; the others are the person's own. */
export type ConsentWay = "application" | "account" | "link" | "admin";

/** Why a row was written that nobody typed. */
export type ConsentReason = "university_changed" | "merge";

export interface ConsentRow {
  granted: boolean;
  via: ConsentWay;
  reason: ConsentReason | null;
}

export interface Consent {
  granted: boolean;
  /** Why only the person can give it, if so. */
  reserved: "said_no" | "asked_again" | undefined;
}

/** What stands after these rows of one person and audience, oldest first. */
export function consentOf(rows: readonly ConsentRow[]): Consent {
  let standing: Consent = { granted: false, reserved: undefined };
  for (const { granted, via, reason } of rows) {
    if (via !== "admin") standing = { granted, reserved: granted ? undefined : "said_no" };
    else if (reason === "university_changed")
      standing = { granted: false, reserved: standing.reserved ?? "asked_again" };
    else standing = { ...standing, granted: granted && !standing.reserved };
  }
  return standing;
}

/** Why the school cannot record a yes. @english */
export function consentRefusal({ reserved }: Consent, audience: Audience): string | undefined {
  if (reserved === "said_no")
    return `They have themselves said no to being shown to ${AUDIENCES[audience]}, and only they can change that.`;
  return reserved && "They agreed for another university. Only they can agree for this one.";
}
