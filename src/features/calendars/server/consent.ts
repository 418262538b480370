import { createHmac, timingSafeEqual } from "node:crypto";
import * as z from "zod";
import { CALENDAR_PAGE, CALENDAR_ROLES } from "~/features/calendars/labels";
import { consentInput, grantInput } from "~/features/calendars/schemas";
import { MINUTE_MS } from "~/platform/durations";
import { DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { ActorScope, Scope } from "~/platform/server/context";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { connect } from "./connections";
import { consentUrl, exchangeCode } from "./nylas";
import { CalendarError } from "./remote";

const VALID_MS = 30 * MINUTE_MS;

/** Tied to the session, so that nobody can slip their calendar into somebody else's account. @english */
function signed({ services, actor }: ActorScope, claims: string): string {
  const signature = createHmac("sha256", services.secret).update(`calendar consent ${actor.sessionId} ${claims}`);
  return `${claims}~${signature.digest("base64url")}`;
}

function readState(scope: ActorScope, state: string): z.output<typeof consentInput> {
  const claims = state.split("~").slice(0, 3);
  const [provider, timeZone, expiresAt] = claims;
  const [given, expected] = [Buffer.from(state), Buffer.from(signed(scope, claims.join("~")))];
  if (given.length !== expected.length || !timingSafeEqual(given, expected) || Number(expiresAt) < +scope.now) {
    throw invalid("state", t`This connection was started elsewhere or too long ago. Please start again.`);
  }
  return consentInput.parse({ provider, timeZone });
}

function redirectUriOf({ services: { config } }: Scope): string {
  if (!config.calendars.nylas) throw conflict(t`The school has not set up Google and Microsoft calendars.`);
  return config.publicUrl + CALENDAR_PAGE;
}

export const startConsent = procedure({
  access: CALENDAR_ROLES,
  route: "POST /me/calendar/consent",
  summary: "Get the address at which to allow access to a Google or Microsoft calendar",
})
  .input(consentInput)
  .output(z.object({ url: z.string() }))
  .handler(({ input: { provider, timeZone }, context }) => {
    const state = signed(context, [provider, timeZone, +context.now + VALID_MS].join("~"));
    const request = { provider, state, redirectUri: redirectUriOf(context) };
    return { url: consentUrl(context.services.config.calendars, request) };
  });

export const finishConsent = procedure({
  access: CALENDAR_ROLES,
  route: "POST /me/calendar/grant",
  summary: "Connect the calendar with the code and state that came back from the consent page",
  limit: { name: "calendar-grants", max: 20, minutes: 60 },
})
  .input(grantInput)
  .output(done)
  .handler(async ({ input: { code, state }, context }) => {
    const redirectUri = redirectUriOf(context);
    const { provider, timeZone } = readState(context, state);
    const grant = await exchangeCode(context.services.config.calendars, { code, redirectUri }).catch((error) => {
      if (!(error instanceof CalendarError)) throw error;
      throw conflict(
        error.code === "misconfigured"
          ? t`The school's link to Google and Microsoft is not set up right. Please tell one of its admins.`
          : t`The calendar could not be connected. Please try again.`,
      );
    });
    await connect(context, context.actor.id, { provider, ...grant }, timeZone);
    return DONE;
  });
