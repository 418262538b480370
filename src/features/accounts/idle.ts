import { HOUR_MS, MINUTE_MS } from "~/platform/durations";

export const IDLE_LIMIT_MS: number = HOUR_MS;

export const IDLE_WARNING_MS: number = 2 * MINUTE_MS;

/** Activity is written down, and reported by the browser, at most this often. */
export const ACTIVITY_STEP_MS: number = MINUTE_MS;
