import Nylas, { type EventType, NylasApiError, NylasOAuthError } from "nylas";
import * as z from "zod";
import type { NYLAS_PROVIDERS } from "~/features/calendars/labels";
import type { Period } from "~/platform/periods";
import type { CalendarConfig } from "~/platform/server/config";
import { addDays } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";
import type { Reading } from "./remote";
import { CalendarError, failureOfStatus, MAX_BUSY_EVENTS, type RemoteCalendar } from "./remote";

export interface NylasAccount {
  provider: keyof typeof NYLAS_PROVIDERS;
  grantId: string;
  email: string;
}

const PAGE_SIZE = 200;

const LOCATION_LENGTH = 255;

/** Unless it is asked, Google leaves out the last two. */
const BUSY_TYPES: EventType[] = ["default", "outOfOffice", "focusTime"];

/** Google lets only the full scope use the calendar id "primary". */
const SCOPES: Record<NylasAccount["provider"], string[]> = {
  google: ["openid", "https://www.googleapis.com/auth/userinfo.email", "https://www.googleapis.com/auth/calendar"],
  microsoft: [
    "openid",
    "offline_access",
    "https://graph.microsoft.com/User.Read",
    "https://graph.microsoft.com/Calendars.ReadWrite",
  ],
};

const listedEvent = z.object({
  id: z.string(),
  icalUid: z.string().nullish(),
  busy: z.boolean().nullish(),
  status: z.string().nullish(),
  metadata: z.object({ key1: z.string().optional() }).nullish(),
  participants: z.array(z.object({ email: z.string().nullish(), status: z.string().nullish() })).nullish(),
  when: z.union([
    z.object({ startTime: z.number(), endTime: z.number() }),
    z.object({ startDate: z.iso.date(), endDate: z.iso.date() }),
    z.object({ date: z.iso.date() }),
    z.object({ time: z.number() }),
  ]),
});

type ListedEvent = z.output<typeof listedEvent>;

const eventPage = z.object({
  // One that is not as expected must not make the whole calendar unreadable.
  data: z.array(listedEvent.nullable().catch(null)),
  nextCursor: z.string().nullish(),
  error: z.null().optional(),
});

function clientOf({ nylas, timeoutMs }: CalendarConfig): { sdk: Nylas; clientId: string } {
  if (!nylas) throw new CalendarError("unconfigured");
  const sdk = new Nylas({ apiKey: nylas.apiKey, apiUri: nylas.apiUrl, timeout: timeoutMs / 1000 });
  return { sdk, clientId: nylas.clientId };
}

/** The SDK checks nothing in a successful reply, and one can hold an error in place of the data. */
async function checked<Reply>(call: Promise<unknown>, schema: z.ZodType<Reply>): Promise<Reply> {
  const reply = await call.catch((error) => {
    const refused = error instanceof NylasApiError || error instanceof NylasOAuthError;
    throw failureOfStatus((refused && error.statusCode) || 503);
  });
  const parsed = schema.safeParse(reply);
  if (!parsed.success) throw new CalendarError("unreadable");
  return parsed.data;
}

function unlessGone(error: unknown): undefined {
  if (error instanceof CalendarError && error.code === "missing") return undefined;
  throw error;
}

/** Throws unless Nylas accepts the API key. It changes nothing. */
export async function testNylasKey(config: CalendarConfig): Promise<void> {
  await checked(
    clientOf(config).sdk.grants.list({ queryParams: { limit: 1 } }),
    z.object({ data: z.array(z.unknown()) }),
  );
}

/** Nylas answers alike for an expired grant and for a wrong API key, which no calendar's owner can mend. */
async function blameKey(config: CalendarConfig, error: unknown): Promise<never> {
  const isRefusal = (thrown: unknown): boolean => thrown instanceof CalendarError && thrown.code === "denied";
  const isOurs = await testNylasKey(config).then(() => false, isRefusal);
  throw isOurs ? new CalendarError("misconfigured") : error;
}

export function consentUrl(
  config: CalendarConfig,
  request: { provider: NylasAccount["provider"]; redirectUri: string; state: string },
): string {
  const { sdk, clientId } = clientOf(config);
  return sdk.auth.urlForOAuth2({ ...request, clientId, scope: SCOPES[request.provider] });
}

export async function exchangeCode(
  config: CalendarConfig,
  request: { code: string; redirectUri: string },
): Promise<Omit<NylasAccount, "provider">> {
  const { sdk, clientId } = clientOf(config);
  const grant = z.object({ grantId: z.string().min(1), email: z.string().toLowerCase() });
  return checked(sdk.auth.exchangeCodeForToken({ ...request, clientId }), grant).catch((error) =>
    blameKey(config, error),
  );
}

function periodOf({ when }: ListedEvent, timeZone: string): Period | undefined {
  if ("time" in when) return undefined;
  if ("startTime" in when) return { start: new Date(when.startTime * 1000), end: new Date(when.endTime * 1000) };
  const first = "date" in when ? when.date : when.startDate;
  const next = addDays(first, 1);
  const after = "endDate" in when && when.endDate > next ? when.endDate : next;
  return { start: instantAt(first, "00:00", timeZone), end: instantAt(after, "00:00", timeZone) };
}

function takesTime({ busy, status, participants, when }: ListedEvent, email: string): boolean {
  const answer = participants?.find((participant) => participant.email?.toLowerCase() === email)?.status;
  const unansweredDay = answer === "noreply" && !("startTime" in when);
  return busy !== false && status !== "cancelled" && answer !== "no" && !unansweredDay;
}

const seconds = (instant: Date): number => Math.floor(+instant / 1000);

export function openNylas(
  { grantId: identifier, email, provider }: NylasAccount,
  config: CalendarConfig,
): RemoteCalendar {
  const { sdk } = clientOf(config);
  const call = <Reply>(request: Promise<unknown>, schema: z.ZodType<Reply>): Promise<Reply> =>
    checked(request, schema).catch((error) =>
      error.code === "denied" ? blameKey(config, error) : Promise.reject(error),
    );
  const calendarId = "primary";
  const target = { identifier, queryParams: { calendarId, notifyParticipants: false } };
  const saved = z.object({ data: z.object({ id: z.string() }) });
  const deleted = z.object({ error: z.null().optional() });

  /** A create that timed out may have gone through, and Nylas has no idempotency key for events. */
  async function idsOf(uid: string): Promise<string[]> {
    const queryParams = { calendarId, metadataPair: { key1: uid } };
    const { data } = await call(sdk.events.list({ identifier, queryParams }), eventPage);
    return data.flatMap((event) => (event?.metadata?.key1 === uid && event.status !== "cancelled" ? event.id : []));
  }

  return {
    // Free/busy would be less to read, but cannot tell our own event from one that overlaps it.
    async readBusy(window, timeZone) {
      const range = { start: String(seconds(window.start)), end: String(seconds(window.end)) };
      const query = {
        calendarId,
        ...range,
        limit: PAGE_SIZE,
        expandRecurring: true,
        ...(provider === "google" && { eventType: BUSY_TYPES }),
      };
      const { busy, odd }: Reading = { busy: [], odd: [] };
      let pageToken: string | null | undefined;
      for (let pages = 0; pages < MAX_BUSY_EVENTS / PAGE_SIZE; pages++) {
        const queryParams = { ...query, ...(pageToken && { pageToken }) };
        const page = await call(sdk.events.list({ identifier, queryParams }), eventPage);
        for (const event of page.data) {
          if (!event) odd.push({ title: "", day: null, cause: "times" });
          const period = event && takesTime(event, email) && periodOf(event, timeZone);
          if (period) busy.push({ ...period, uid: event.metadata?.key1 ?? event.icalUid ?? "" });
        }
        pageToken = page.nextCursor;
        if (!pageToken) return { busy, odd };
      }
      throw new CalendarError("oversized");
    },

    async write({ uid, remoteId }, { summary: title, description, location: place, start, end }) {
      const location = place.length > LOCATION_LENGTH ? "Online: the link is in the description" : place;
      const when = { startTime: seconds(start), endTime: seconds(end) };
      const request = {
        ...target,
        requestBody: { title, description, location, when, busy: true, metadata: { key1: uid } },
      };
      const update = async (eventId: string | null | undefined) =>
        eventId ? call(sdk.events.update({ ...request, eventId }), saved).catch(unlessGone) : undefined;
      const { data } =
        (await update(remoteId)) ??
        (await update((await idsOf(uid))[0])) ??
        (await call(sdk.events.create(request), saved));
      return data.id;
    },

    async remove({ uid, remoteId }) {
      for (const eventId of new Set([...(remoteId ? [remoteId] : []), ...(await idsOf(uid))])) {
        await call(sdk.events.destroy({ ...target, eventId }), deleted).catch(unlessGone);
      }
    },

    async release() {
      await call(sdk.grants.destroy({ grantId: identifier }), deleted).catch(unlessGone);
    },
  };
}
