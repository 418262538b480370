import type { Role } from "~/platform/roles";

export const CALENDAR_PAGE = "/account/calendar";

export const CALENDAR_ROLES = ["employer", "hr", "student"] as const satisfies Role[];

export const NYLAS_PROVIDERS = { google: "Google", microsoft: "Microsoft" } as const;

export const CALENDAR_PROVIDERS = { ...NYLAS_PROVIDERS, caldav: "CalDAV" } as const;

export const CALENDAR_FAILURES = {
  denied: "The calendar no longer accepts the sign-in. Please connect it again.",
  unreachable: "The calendar's server does not answer.",
  missing: "The calendar is no longer there. Please connect another.",
  unreadable: "The calendar's server sent something that we cannot read.",
  oversized: "The calendar holds more events or repeats than we can read.",
  private: "That address is on a private network or does not use https. The school's operator can allow it.",
  elsewhere:
    "That server sends us on to another one, which is not given your password. Please enter that one's address.",
  unconfigured: "The school no longer offers this kind of connection. Please disconnect it.",
  misconfigured:
    "The school's link to Google and Microsoft is not set up right. Its admins have been told; you need not connect again.",
  stale: "The calendar has not been read for over an hour.",
  unwritable: "Interviews could not be written to the calendar or removed from it. It may be read-only.",
} as const;

export type CalendarFailure = keyof typeof CALENDAR_FAILURES;

/** For the calendar's owner. */
export function consequenceOf(failure: CalendarFailure): string {
  return failure === "unwritable"
    ? "Your busy times are still read, and invitations still come by e-mail."
    : "Until it works again or you disconnect it, no interview with you can be booked or moved.";
}

/** For whoever wants to pick a time. It does not say whose calendar it is. */
export const CALENDAR_UNKNOWN =
  "We can't check the calendar of someone in this interview just now, so no times can be offered. Please try again a little later.";

/** What became of an event that could not be read whole. */
export const ODD_EVENT_CAUSES = {
  times: "Its times cannot be read. Any days that it names count as busy throughout.",
  repeats: "Its repeats cannot be worked out. Its first day counts as busy, and the others do not.",
  zone: "Its time zone is unknown, so it is read in yours.",
} as const;
