import { useCallback, useEffect, useRef, useState } from "react";
import { ACTIVITY_STEP_MS, IDLE_LIMIT_MS, IDLE_WARNING_MS } from "~/features/accounts/idle";
import type { IdleState } from "~/features/accounts/views";
import { SIGNED_OUT_EVENT } from "~/ui/signed-out";

const POLL_MS = 15_000;

const ACTIVITY = ["keydown", "pointerdown", "input", "wheel"];

/** Undefined when the server cannot be reached. */
async function ask(method: "GET" | "POST"): Promise<IdleState | undefined> {
  const response = await fetch("/api/auth/idle", { method }).catch(() => undefined);
  return response?.ok ? response.json() : undefined;
}

export interface IdleClock {
  /** Set during the last two minutes. */
  secondsLeft: number | undefined;
  ended: "timeout" | "signedOut" | undefined;
  stay(): void;
}

/** Reports typing and clicking to the server, which alone decides when a session ends, since other tabs share it. */
export function useIdleClock(userId: string): IdleClock {
  const [shown, setShown] = useState<Omit<IdleClock, "stay">>({ secondsLeft: undefined, ended: undefined });
  const clock = useRef({
    deadline: Date.now() + IDLE_LIMIT_MS,
    askedAt: Date.now(),
    unreported: false,
    over: false,
  }).current;

  const sync = useCallback(
    async (method: "GET" | "POST") => {
      Object.assign(clock, { askedAt: Date.now(), unreported: false });
      const state = await ask(method);
      if (!state) return void Object.assign(clock, { unreported: method === "POST" });
      // Somebody else has signed in from another tab, and this page is not theirs.
      if (state.userId && state.userId !== userId) return location.assign("/");
      clock.over = !state.userId;
      if (state.userId) clock.deadline = Date.now() + state.secondsLeft * 1000;
      const reason = state.timedOut ? "timeout" : "signedOut";
      setShown({
        ended: clock.over ? reason : undefined,
        secondsLeft: state.secondsLeft * 1000 <= IDLE_WARNING_MS ? state.secondsLeft : undefined,
      });
    },
    [clock, userId],
  );

  useEffect(() => {
    function tick(): void {
      const [left, since] = [clock.deadline - Date.now(), Date.now() - clock.askedAt];
      const closing = left <= IDLE_WARNING_MS;
      if (clock.unreported && !clock.over && (closing ? since > 1000 : since >= ACTIVITY_STEP_MS)) void sync("POST");
      else if ((closing || clock.over) && (since >= POLL_MS || (left <= 0 && !clock.over && since > 1000)))
        void sync("GET");
      // Only the server's answer starts the countdown: the person may be busy in another tab.
      const secondsLeft = Math.max(0, Math.ceil(left / 1000));
      setShown((before) => (before.secondsLeft === undefined ? before : { ...before, secondsLeft }));
    }
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true, passive: true };
    for (const name of ACTIVITY) addEventListener(name, () => Object.assign(clock, { unreported: true }), options);
    addEventListener(SIGNED_OUT_EVENT, () => sync("GET"), options);
    const timer = setInterval(tick, 1000);
    return () => {
      listening.abort();
      clearInterval(timer);
    };
  }, [clock, sync]);

  return { ...shown, stay: () => void sync("POST") };
}
