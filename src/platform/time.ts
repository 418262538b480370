import { DAY_MS } from "./durations";
import { currentLocale, SOURCE_LANGUAGE, SOURCE_LOCALE } from "./speech";

/** Asks Intl itself, because its list of zones omits valid spellings such as Asia/Kolkata. */
export function isTimeZone(name: string): boolean {
  if (!/^[A-Za-z]/.test(name)) return false;
  try {
    new Intl.DateTimeFormat("en-US", { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

const STYLES = {
  date: { dateStyle: "medium" },
  day: { weekday: "long", month: "long", day: "numeric" },
  weekday: { weekday: "short" },
  dayNumber: { day: "numeric" },
  monthName: { month: "short" },
  wholeDay: { dateStyle: "full" },
  shortDay: { month: "short", day: "numeric" },
  time: { timeStyle: "short" },
  dateTime: {
    weekday: "short",
    month: "short",
    day: "numeric",
    year: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  },
  month: { month: "short", year: "numeric" },
  wholeMonth: { month: "long", year: "numeric" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

export type TimeStyle = keyof typeof STYLES;

const LAYOUTS = {
  ...STYLES,
  digits: { year: "numeric", month: "2-digit", day: "2-digit" },
  clock: { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

/** Making a format takes far longer than using it. */
const formats = new Map<string, Intl.DateTimeFormat>();

function formatOf(layout: keyof typeof LAYOUTS, timeZone: string, locale = SOURCE_LOCALE): Intl.DateTimeFormat {
  // A zone may be spelt in any letter case, and each spelling would be kept.
  const key = `${locale} ${layout} ${timeZone.toLowerCase()}`;
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...LAYOUTS[layout], timeZone });
  formats.set(key, format);
  return format;
}

export function formatInstant(instant: Date | string, timeZone: string, style: TimeStyle = "dateTime"): string {
  const date = new Date(instant);
  if (Number.isNaN(date.getTime())) return String(date);
  // Node and browsers disagree on the spaces before and within "p.m.", which would break hydration.
  return formatOf(style, timeZone, currentLocale())
    .format(date)
    .replace(/\s/g, " ")
    .replace(/\b([ap]\.) m\./, "$1m.");
}

/** A calendar date (YYYY-MM-DD) reads the same in every zone. */
export function formatDate(date: string, style: TimeStyle = "date"): string {
  return formatInstant(`${date}T00:00:00Z`, "UTC", style);
}

/** For calendar dates (YYYY-MM-DD), counted in UTC, where every day is as long as the next. */
export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The calendar date (YYYY-MM-DD) that it is in a zone. */
export function dateIn(instant: Date, timeZone: string): string {
  return formatOf("digits", timeZone)
    .format(instant)
    .replace(/(\d+)\/(\d+)\/(\d+)/, "$3-$1-$2");
}

/** The time (HH:MM) that it is in a zone. */
export function clockIn(instant: Date, timeZone: string): string {
  return formatOf("clock", timeZone).format(instant);
}

export function formatCountdown(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function zoneLabel(timeZone: string): string {
  return timeZone.replaceAll("_", " ");
}

/** A zone's own name is English. */
export function zoneInWords(instant: Date, timeZone: string): string {
  if (currentLocale().startsWith(SOURCE_LANGUAGE)) return zoneLabel(timeZone);
  const parts = new Intl.DateTimeFormat(currentLocale(), { timeZone, timeZoneName: "longGeneric" }).formatToParts(
    instant,
  );
  return parts.find(({ type }) => type === "timeZoneName")?.value ?? zoneLabel(timeZone);
}
