import { msg } from "~/platform/macros";
import { STATE_SUGGESTIONS } from "~/platform/us-states";
import { worded } from "~/platform/words";

export const WORKPLACES = worded({ onSite: msg`On site`, hybrid: msg`Hybrid`, remote: msg`Remote` });

export type Workplace = keyof typeof WORKPLACES;

export const LOCATION_SUGGESTIONS: string[] = ["Remote", ...STATE_SUGGESTIONS.toSorted()];

/** The one suggestion that is no place. */
export const saysOnlyRemote = (location: string): boolean => /^(remote|anywhere)$/i.test(location);

export const TIMELINES = ["Immediately", "4 Weeks", "8 Weeks", "12 Weeks"] as const;

export const WEEKS_TO_START: Record<string, number> = {
  Immediately: 0,
  "4 Weeks": 4,
  "8 Weeks": 8,
  "12 Weeks": 12,
} satisfies Record<(typeof TIMELINES)[number], number>;

export const INVALID_REQUIREMENT = "Please make sure you entered all valid inputs";

export const MATCH_PARTS = {
  programme: "Program",
  skills: "Skills",
  grade: "Overall grade",
  location: "Location",
  availability: "Availability",
} as const;

export const MAX_COMPARED = 4;

export const NOT_SHOWN = "Not shown, for privacy";

/** What is still to fill, and of how many once somebody has been hired. */
export function openingsLeft({ openings, filled }: { openings: number; filled: number }): string {
  return filled ? `${Math.max(0, openings - filled)} of ${openings}` : String(openings);
}
