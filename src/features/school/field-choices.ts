import type { Choice } from "~/platform/choices";
import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

export const YES_OR_NO: Choice[] = worded([
  { code: "yes", label: msg`Yes` },
  { code: "no", label: msg`No` },
]);

export const choicesOf = ({ type, choices }: { type: string; choices: Choice[] }): Choice[] =>
  type === "yesNo" ? YES_OR_NO : choices;
