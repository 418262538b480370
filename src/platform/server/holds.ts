import { isSamePart } from "~/platform/edits";
import { t } from "~/platform/macros";
import type { Scope } from "./context";
import { refusal } from "./errors";
import { ask } from "./events";

/** Somebody, by any of the ways in which a row may name them. */
export type Named = Partial<Record<"candidateId" | "userId" | "email", string | null>>;

declare module "./events" {
  interface Questions {
    isUnderHold(person: Named): boolean;
  }
}

export async function isUnderHold(scope: Scope, person: Named): Promise<boolean> {
  return (await ask(scope, "isUnderHold", person)).includes(true);
}

/** Whatever deletes a person's data asks this first. Only the school is told why not. */
export async function refuseIfHeld(scope: Scope & { actor?: { role: string } | null }, person: Named): Promise<void> {
  if (!(await isUnderHold(scope, person))) return;
  throw scope.actor && scope.actor.role !== "staff"
    ? refusal(
        409,
        "CONFLICT",
        t`The school has to keep this for now, so it cannot be deleted. Please contact the school.`,
      )
    : refusal(409, "LEGAL_HOLD", t`This person is under a legal hold. Nothing can be erased until it is lifted.`);
}

/** Whether an edit empties a part, or drops an entry of a list. */
export function losesSomething(stored: unknown, sent: unknown): boolean {
  if (!Array.isArray(stored)) return !isSamePart(stored, null) && isSamePart(sent, null);
  return stored.some((entry) => !(Array.isArray(sent) && sent.some((other) => isSamePart(entry, other))));
}
