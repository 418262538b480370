import { useMemo } from "react";
import { CODE_SEPARATOR } from "~/platform/choices";
import type { Prefill } from "~/ui/forms/entries";
import { useHydrated } from "~/ui/use-hydrated";

interface Stored {
  /** What the previous page had passed on when this was typed. */
  passedOn: string;
  values: Prefill;
}

export interface Draft {
  /** Undefined until the browser has taken over, and when there is nothing to restore. */
  restored: Prefill | undefined;
  save(form: HTMLFormElement): void;
  discard(): void;
}

/** Storage may be switched off, and then there is simply no draft. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const storageKey = (track: string): string => `foothold.draft.${track}`;

/** The boxes of one name are joined. */
export function typedIn(form: HTMLFormElement): Record<string, string> {
  const typed: Record<string, string> = {};
  for (const [name, value] of new FormData(form)) {
    if (typeof value === "string")
      typed[name] = Object.hasOwn(typed, name) ? `${typed[name]}${CODE_SEPARATOR}${value}` : value;
  }
  return typed;
}

/** For a form that this tab is about to open. False if the browser keeps nothing. */
export function handOver(track: string, values: Prefill): boolean {
  return (
    attempt(() => sessionStorage.setItem(storageKey(track), JSON.stringify({ passedOn: "", values })) ?? true) ?? false
  );
}

/** Kept for as long as the tab is, and no longer: people apply from shared computers, and the answers are private. */
export function useDraft(name: string, passed: Prefill): Draft {
  const key = storageKey(name);
  const hydrated = useHydrated();
  const passedOn = JSON.stringify(passed);
  const restored = useMemo(() => {
    const stored: Stored | undefined = hydrated
      ? attempt(() => JSON.parse(sessionStorage.getItem(key) ?? ""))
      : undefined;
    const fresh = Object.entries<string>(JSON.parse(passedOn)).filter(
      ([, value]) => value && stored?.passedOn !== passedOn,
    );
    return stored && { ...stored.values, ...Object.fromEntries(fresh) };
  }, [hydrated, key, passedOn]);
  return {
    restored,
    save(form) {
      attempt(() => sessionStorage.setItem(key, JSON.stringify({ passedOn, values: typedIn(form) })));
    },
    discard: () => attempt(() => sessionStorage.removeItem(key)),
  };
}
