import { OperatorError } from "./operator-error";

/** Refuses one of two settings without the other. */
export function requireTogether<Name extends string>(
  settings: Partial<Record<Name, unknown>>,
  one: Name,
  other: Name,
): void {
  if (settings[one] && !settings[other]) throw new OperatorError(`${other} must be set along with ${one}.`);
  if (settings[other] && !settings[one]) throw new OperatorError(`${one} must be set along with ${other}.`);
}
