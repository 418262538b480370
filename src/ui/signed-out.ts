/** Sent to the window when a request finds that its session has ended. */
export const SIGNED_OUT_EVENT = "foothold:signed-out";

export function announceSignedOut(): void {
  dispatchEvent(new Event(SIGNED_OUT_EVENT));
}
