import ical from "ical-generator";
import {
  calendarQuery,
  createAccount,
  createObject,
  deleteObject,
  fetchCalendarUserAddresses,
  propfind,
  updateObject,
} from "tsdav";
import type { CaldavReply } from "~/features/calendars/schemas";
import type { CalendarConfig } from "~/platform/server/config";
import { mayReceivePassword } from "./addresses";
import { guardedFetch } from "./guarded-fetch";
import { busyEventsIn } from "./icalendar/occurrences";
import { asWritten } from "./icalendar/wall-clock";
import { CalendarError, failureOfStatus, PRODUCT_ID, type RemoteCalendar } from "./remote";

const MAX_CALENDARS = 100;

interface Login {
  url: string;
  username: string;
  password: string;
}

export interface CaldavAccount extends Login {
  provider: "caldav";
  calendarUrl: string;
  calendarName: string;
  /** Under which invitations name the owner. */
  addresses: string[];
}

/** @english */
function headersOf({ username, password }: Login): Record<string, string> {
  return { authorization: `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}` };
}

const asFolder = (url: string): string => (url.endsWith("/") ? url : `${url}/`);

/** tsdav gives an element's text as a string, a number or a CDATA section. */
function textOf(value: unknown): string {
  return String(typeof value === "object" ? (Object(value)._cdata ?? "") : (value ?? ""));
}

function holdsEvents(props: Record<string, unknown> = {}): boolean {
  const kinds = [Object(props.supportedCalendarComponentSet).comp ?? []].flat();
  const takesEvents = kinds.length === 0 || kinds.some((kind) => kind._attributes?.name === "VEVENT");
  return takesEvents && "calendar" in Object(props.resourcetype);
}

export async function discoverCalendars(
  login: Login,
  config: CalendarConfig,
): Promise<Pick<CaldavReply, "calendars"> & Pick<CaldavAccount, "addresses">> {
  const guarded = guardedFetch(login.url, config);
  // tsdav tries one address after another and swallows their errors. The first of ours says the most.
  let failure: CalendarError | undefined;
  const fetch: typeof guarded = async (url, init) => {
    if (failure?.code === "unreachable") throw failure;
    try {
      const response = await guarded(url, init);
      if (response.status === 401 && init?.redirect !== "manual") failure ??= new CalendarError("denied");
      return response;
    } catch (error) {
      if (error instanceof CalendarError) failure ??= error;
      throw error;
    }
  };
  const client = { headers: headersOf(login), fetch };
  try {
    const account = await createAccount({ ...client, account: { serverUrl: login.url, accountType: "caldav" } });
    const home = asFolder(account.homeUrl ?? login.url);
    const props = { "d:displayname": {}, "d:resourcetype": {}, "c:supported-calendar-component-set": {} };
    const calendars = (await propfind({ ...client, url: home, props, depth: "1" }))
      .filter((found) => holdsEvents(found.props))
      .map((found) => ({
        url: asFolder(new URL(found.href ?? "", home).href),
        name: textOf(found.props?.displayname).slice(0, 120) || /* @english */ "Calendar",
      }))
      .filter(({ url }) => mayReceivePassword(new URL(login.url), new URL(url)))
      .slice(0, MAX_CALENDARS)
      .sort((one, other) => one.name.localeCompare(other.name));
    // Only servers that deliver invitations know these.
    const addresses = await fetchCalendarUserAddresses({ ...client, account }).catch(() => []);
    return { calendars, addresses: addresses.map((address) => address.toLowerCase().replace("mailto:", "")) };
  } catch {
    throw failure ?? new CalendarError("unreadable");
  }
}

export function openCaldav(account: CaldavAccount, config: CalendarConfig): RemoteCalendar {
  const client = { headers: headersOf(account), fetch: guardedFetch(account.url, config) };
  const urlOf = (uid: string): string => new URL(`${uid}.ics`, account.calendarUrl).href;

  /** tsdav would take an empty answer, or a proxy's page, for an empty calendar. */
  const fetchReport: typeof fetch = async (url, init) => {
    const response = await client.fetch(url, init);
    if (response.status !== 207) throw failureOfStatus(response.status);
    if (!(await response.clone().text()).includes("multistatus")) throw new CalendarError("unreadable");
    return response;
  };

  async function eventsWith(filter: object): Promise<string[]> {
    const events = { "comp-filter": { _attributes: { name: "VEVENT" }, ...filter } };
    const objects = await calendarQuery({
      ...{ ...client, fetch: fetchReport, url: account.calendarUrl, depth: "1" },
      props: { "c:calendar-data": {} },
      filters: [{ "comp-filter": { _attributes: { name: "VCALENDAR" }, ...events } }],
    }).catch((error) => {
      throw error instanceof CalendarError ? error : new CalendarError("unreadable");
    });
    // Some servers list the calendar itself first.
    return objects
      .filter(({ href }) => !href || asFolder(new URL(href, account.calendarUrl).href) !== account.calendarUrl)
      .map(({ props }) => textOf(props?.calendarData));
  }

  /** Nextcloud before mid-2026 answers one with a bare 400, so then we look. */
  async function isClashOfUids(response: Response, uid: string): Promise<boolean> {
    if (response.status !== 400) return (await response.text()).includes("no-uid-conflict");
    const found = await eventsWith({ "prop-filter": { _attributes: { name: "UID" }, "text-match": { _text: uid } } });
    return found.some((text) => text.split(/\r?\n/).includes(`UID:${uid}`));
  }

  async function stored(url: string): Promise<{ etag?: string } | undefined> {
    const { ok, status, headers } = await client.fetch(url, { headers: client.headers });
    if (status === 404 || status === 410) return undefined;
    if (!ok) throw failureOfStatus(status);
    const etag = headers.get("etag");
    return etag && !etag.startsWith("W/") ? { etag } : {};
  }

  return {
    async readBusy(window, timeZone) {
      const range = { "time-range": { _attributes: { start: asWritten(window.start), end: asWritten(window.end) } } };
      return busyEventsIn(await eventsWith(range), window, { timeZone, addresses: account.addresses });
    },

    async write({ uid }, event) {
      const url = urlOf(uid);
      const existing = await stored(url);
      const headers = { ...client.headers, "content-type": "text/calendar; charset=utf-8" };
      const put = { ...client, url, headers, data: ical({ prodId: PRODUCT_ID, events: [event] }).toString() };
      const response = await (existing
        ? updateObject({ ...put, ...existing })
        : createObject({ ...put, headers: { ...headers, "if-none-match": "*" } }));
      // A clash of UIDs means that the mailed invitation is in the calendar already. Later mails keep that up to date.
      if (!response.ok && (existing || !(await isClashOfUids(response, uid)))) throw failureOfStatus(response.status);
      return null;
    },

    async remove({ uid }) {
      const url = urlOf(uid);
      const existing = await stored(url);
      if (!existing) return;
      const { ok, status } = await deleteObject({ ...client, url, ...existing });
      if (!ok) throw failureOfStatus(status);
    },
  };
}
