import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";
export const STEP_KINDS = worded({
  form: msg`Application`,
  assessment: msg`Assessment`,
  documents: msg`Documents`,
  session: msg`Information session`,
  interview: msg`Interview`,
  review: msg`Review`,
});

export type StepKind = keyof typeof STEP_KINDS;

/** The form and the assessment occur once, and their kind is their id. */
export const isBuiltInStep = ({ kind }: { kind: StepKind }): boolean => kind === "form" || kind === "assessment";

/** Stands for the step of a case whose seat has yet to be accepted. */
export const OFFER_STEP = "offer";

/** @english */
export const OFFER_TITLE = "Offer of a seat";
