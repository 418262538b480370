import { eq, type SQL } from "drizzle-orm";
import { DAY_MS } from "~/platform/durations";
import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { issueLink, type LinkKind, readLinkTarget } from "~/platform/server/links";
import type { Details } from "./details";
import { isBookable, listDetails } from "./details";
import { interviews } from "./tables";

const BOOKING_LINK: LinkKind = { path: "/book", validMs: 60 * DAY_MS };

export function issueBookingLink(scope: Scope, { id, candidateId }: Details): Promise<string> {
  return issueLink(scope, BOOKING_LINK, { candidateId, targetId: id });
}

export async function linkedInterview(scope: Scope, token: string): Promise<SQL> {
  return eq(interviews.id, await readLinkTarget(scope, BOOKING_LINK, token));
}

export async function bookingErrand(scope: Scope, id: string): Promise<string | undefined> {
  const [details] = await listDetails(scope, eq(interviews.id, id));
  if (!details || !isBookable(details, scope.now)) return undefined;
  return details.status === "booked"
    ? t`See the time of your interview with ${details.company}`
    : t`Pick the time of your interview with ${details.company}`;
}
