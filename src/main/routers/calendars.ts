import { finishConsent, startConsent } from "~/features/interviews/server/calendars/consent";
import { createFeed, readFeed, revokeFeed } from "~/features/interviews/server/calendars/feed";
import {
  connectCaldav,
  disconnectCalendar,
  getCalendarSettings,
  getCalendarTrouble,
  syncCalendar,
} from "~/features/interviews/server/calendars/settings";

export const calendarsRouter = {
  calendars: {
    getCalendarSettings,
    getCalendarTrouble,
    syncCalendar,
    disconnectCalendar,
    connectCaldav,
    startConsent,
    finishConsent,
    readFeed,
    createFeed,
    revokeFeed,
  },
};
