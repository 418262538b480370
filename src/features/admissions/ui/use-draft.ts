import { useMemo } from "react";
import type { Prefill } from "~/features/candidates/ui/identity-fields";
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

/** Kept for as long as the tab is, and no longer: people apply from shared computers, and the answers are private. */
export function useDraft(name: string, passed: Prefill): Draft {
  const key = `foothold.draft.${name}`;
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
      const typed = [...new FormData(form)].flatMap(([field, value]) =>
        typeof value === "string" ? [[field, value]] : [],
      );
      attempt(() => sessionStorage.setItem(key, JSON.stringify({ passedOn, values: Object.fromEntries(typed) })));
    },
    discard: () => attempt(() => sessionStorage.removeItem(key)),
  };
}
