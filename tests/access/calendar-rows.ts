import { anyone, type Caller, COMPANIES, callers, type Row } from "./cast";

const allowed: Caller[] = [...COMPANIES, "student", "otherStudent", "admin", "admissions", "coach", "otherCampus"];
const timeZone = "America/New_York";

/** The cast's school has no Nylas, and allows no private CalDAV server. */
export const CALENDAR_ROWS: Record<string, Row> = {
  "calendars.getCalendarSettings": { allowed },
  "calendars.getCalendarTrouble": { allowed },
  "calendars.syncCalendar": { allowed },
  "calendars.disconnectCalendar": { allowed },
  "calendars.connectCaldav": {
    allowed,
    answer: 400,
    input: () => ({ url: callers.visitor.baseUrl, username: "me", password: "secret", timeZone }),
  },
  "calendars.startConsent": { allowed, answer: 409, input: () => ({ provider: "google", timeZone }) },
  "calendars.finishConsent": { allowed, answer: 409, input: () => ({ code: "code", state: "state" }) },
  "calendars.readFeed": anyone(async () => ({
    token: (await callers.student.ok("POST", "me/calendar/feed")).url.split("/").at(-2),
  })),
  "calendars.createFeed": { allowed },
  "calendars.revokeFeed": { allowed },
};
