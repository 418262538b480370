import type { Feature } from "~/platform/server/feature";
import { chooseCalendar, getCalendarChoice } from "./choice";
import { closeCalendars } from "./connections";
import { finishConsent, startConsent } from "./consent";
import { createFeed, readFeed, revokeFeed } from "./feed";
import { calendarsCheck, nylasCheck } from "./health-checks";
import { connectCaldav, disconnectCalendar, getCalendarSettings, getCalendarTrouble, syncCalendar } from "./settings";
import { pollCalendarJob, syncCalendarJob, watchCalendars } from "./sync";
import { CALENDAR_RULES } from "./table-rules";

export const calendarsFeature = {
  procedures: {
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
    interviews: { getCalendarChoice, chooseCalendar },
  },
  jobs: [syncCalendarJob, pollCalendarJob],
  chores: [watchCalendars],
  on: { accountDeactivated: closeCalendars },
  checks: [nylasCheck, calendarsCheck],
  tables: CALENDAR_RULES,
} satisfies Feature;
