import { msg, t } from "~/platform/macros";
import type { Admitted } from "~/platform/permissions";
import { worded } from "~/platform/words";

export const CALENDAR_PAGE = "/account/calendar";

export const CALENDAR_ROLES = [
  "employer",
  "hr",
  "student",
  "admissions.review",
  "notes.coaching",
] as const satisfies Admitted;

/** @english */
export const NYLAS_PROVIDERS = { google: "Google", microsoft: "Microsoft" } as const;

export const CALENDAR_PROVIDERS = { ...NYLAS_PROVIDERS, caldav: "CalDAV" } as const;

export const CALENDAR_FAILURES = worded({
  denied: msg`The calendar no longer accepts the sign-in. Please connect it again.`,
  unreachable: msg`The calendar's server does not answer.`,
  missing: msg`The calendar is no longer there. Please connect another.`,
  unreadable: msg`The calendar's server sent something that we cannot read.`,
  oversized: msg`The calendar holds more events or repeats than we can read.`,
  private: msg`That address is on a private network or does not use https. The school's operator can allow it.`,
  elsewhere: msg`That server sends us on to another one, which is not given your password. Please enter that one's address.`,
  unconfigured: msg`The school no longer offers this kind of connection. Please disconnect it.`,
  misconfigured: msg`The school's link to Google and Microsoft is not set up right. Its admins have been told; you need not connect again.`,
  stale: msg`The calendar has not been read for over an hour.`,
  unwritable: msg`Interviews could not be written to the calendar or removed from it. It may be read-only.`,
});

export type CalendarFailure = keyof typeof CALENDAR_FAILURES;

/** For the calendar's owner. */
export function consequenceOf(failure: CalendarFailure): string {
  return failure === "unwritable"
    ? t`Your busy times are still read, and invitations still come by e-mail.`
    : t`Until it works again or you disconnect it, no interview with you can be booked or moved.`;
}

/** For whoever wants to pick a time. It does not say whose calendar it is. */
export const CALENDAR_UNKNOWN = msg`We can't check the calendar of someone in this interview just now, so no times can be offered. Please try again a little later.`;

/** What became of an event that could not be read whole. */
export const ODD_EVENT_CAUSES = worded({
  times: msg`Its times cannot be read. Any days that it names count as busy throughout.`,
  repeats: msg`Its repeats cannot be worked out. Its first day counts as busy, and the others do not.`,
  zone: msg`Its time zone is unknown, so it is read in yours.`,
});
