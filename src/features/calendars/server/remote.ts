import type { ICalEventData } from "ical-generator";
import type { CalendarFailure } from "~/features/calendars/labels";
import type { OddEvent } from "~/features/calendars/schemas";
import type { Period } from "~/platform/periods";

/** It never carries what a server said, which may quote events or passwords. */
export class CalendarError extends Error {
  readonly code: CalendarFailure;

  constructor(code: CalendarFailure) {
    super(code);
    this.code = code;
  }
}

export function failureOfStatus(status: number): CalendarError {
  if (status === 401 || status === 403) return new CalendarError("denied");
  if (status === 404 || status === 410) return new CalendarError("missing");
  return new CalendarError(status === 429 || status >= 500 ? "unreachable" : "unreadable");
}

/** The UID tells our own interviews from other events, and is not stored. */
type BusyEvent = Period & { uid: string };

export interface Reading {
  busy: BusyEvent[];
  /** Those that could not be read whole, of which their owner is told. */
  odd: OddEvent[];
}

interface Entry {
  uid: string;
  remoteId: string | null;
}

export type CalendarEvent = ICalEventData &
  Period & { id: string; summary: string; description: string; location: string };

/** Somebody's calendar at a provider. Every method can be repeated. */
export interface RemoteCalendar {
  readBusy(window: Period, timeZone: string): Promise<Reading>;
  /** Creates or updates. Returns the provider's id for the event, if it has ids of its own. */
  write(entry: Entry, event: CalendarEvent): Promise<string | null>;
  remove(entry: Entry): Promise<void>;
  /** Gives up our access. */
  release?(): Promise<void>;
}

/** Per calendar and reading. */
export const MAX_BUSY_EVENTS = 5000;

export const PRODUCT_ID = "//Foothold//Interviews//EN";
