import { users } from "~/features/accounts/server/tables";
import { through } from "~/platform/server/person-rows";
import type { TableRule } from "~/platform/server/table-rules";
import { NO_TRACE, partOf, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { disconnect } from "./connections";
import * as tables from "./tables";
import { calendarBusyTimes, calendarConnections } from "./tables";

export const CALENDAR_RULES: TableRule[] = rulesFor(tables, {
  calendarConnections: {
    // The row outlives the account until a job has taken our events out of the calendar.
    erase: { by: async (scope, { userId }) => userId && disconnect(scope, userId) },
    download: {
      file: "calendar-connection",
      columns: {
        ...shown("id", "timeZone", "connectedAt", "syncedAt", "dueAt", "failure", "failingSince", "toldAt"),
        ...withheld("userId", "sealedAccount", "calendarHash", "oddEvents"),
      },
    },
    merge: null,
    ...NO_TRACE,
  },
  calendarBusyTimes: {
    ...partOf(calendarConnections),
    download: {
      file: "calendar-busy-times",
      rows: through(calendarBusyTimes.connectionId, calendarConnections),
      columns: { ...shown("start", "end"), connectionId: "withheld" },
    },
  },
  calendarEntries: { ...partOf(calendarConnections), download: { leftOutBecause: "repeats their interviews" } },
  calendarChoices: {
    ...partOf(users),
    download: { file: "calendar-choice", columns: { option: "shown", userId: "withheld" } },
  },
  calendarFeeds: {
    ...partOf(users),
    download: { file: "calendar-feed", columns: { createdAt: "shown", ...withheld("userId", "tokenHash") } },
  },
});
