import * as z from "zod";
import { oneOf, requiredText, timeZone } from "~/platform/fields";
import { msg } from "~/platform/macros";
import { saying } from "~/platform/words";
import { CALENDAR_FAILURES, CALENDAR_PROVIDERS, NYLAS_PROVIDERS, ODD_EVENT_CAUSES } from "./labels";

const ADDRESS = msg`Please enter an address such as https://caldav.example.com.`;

export const caldavInput = z.object({
  url: z
    .url({ protocol: /^https?$/, ...saying(ADDRESS), abort: true })
    .max(500, saying(ADDRESS))
    .refine(
      (url) => !/^\w+:\/\/[^/]*@/.test(url),
      saying(msg`Please leave the user name and password out of the address.`),
    ),
  username: requiredText(msg`Please enter your user name.`, 254),
  password: z
    .string(saying(msg`Please enter the app password.`))
    .min(1, saying(msg`Please enter the app password.`))
    .max(500),
  timeZone: timeZone.describe("Where all-day events begin and end."),
  calendarUrl: z.string().max(2000).optional().describe("Which calendar, when the account has several."),
});

export const caldavReply = z.object({
  /** False when one of `calendars` has to be chosen first. */
  connected: z.boolean(),
  calendars: z.array(z.object({ url: z.string(), name: z.string() })),
});

export type CaldavReply = z.output<typeof caldavReply>;

export const consentInput = z.object({ provider: oneOf(NYLAS_PROVIDERS), timeZone });

export const grantInput = z.object({ code: z.string().max(2000), state: z.string().max(300) });

export const calendarTrouble = z.object({ failure: oneOf(CALENDAR_FAILURES).nullable() });

const oddEvent = z.object({ title: z.string(), day: z.string().nullable(), cause: oneOf(ODD_EVENT_CAUSES) });

export type OddEvent = z.output<typeof oddEvent>;

export const calendarSettings = z.object({
  /** Whether Google and Microsoft calendars can be connected. */
  nylas: z.boolean(),
  feedCreatedAt: z.date().nullable(),
  connection: calendarTrouble
    .extend({
      provider: oneOf(CALENDAR_PROVIDERS),
      account: z.string(),
      calendar: z.string(),
      timeZone: z.string(),
      syncedAt: z.date().nullable(),
      oddEvents: z.array(oddEvent).describe("The first 20 that the last reading could not make out whole."),
    })
    .nullable(),
});

export type CalendarSettings = z.output<typeof calendarSettings>;

export const calendarChoice = z.object({ option: z.enum(["email"]) });
