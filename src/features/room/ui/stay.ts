import type { MediaState } from "~/features/room/schemas";
import { MINUTE_MS } from "~/platform/durations";

const KEY = "foothold.room";

/** Written as the page goes, so that a reload lands back in the call with the same things switched on. */
export function rememberStay(roomPath: string, media: MediaState): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ roomPath, media, at: Date.now() }));
  } catch {
    // Without storage the person joins again by hand.
  }
}

/** Only just after a reload: nobody's camera comes on by surprise later. */
export function takeStay(roomPath: string): MediaState | undefined {
  try {
    const stay = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    return stay?.roomPath === roomPath && Date.now() - stay.at < MINUTE_MS ? stay.media : undefined;
  } catch {
    return undefined;
  }
}
