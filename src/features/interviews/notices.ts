import { DAY_MS, HOUR_MS } from "~/platform/durations";

const CHASE_AFTER_MS = 3 * DAY_MS;

const REMINDERS = { hour: HOUR_MS, day: DAY_MS } as const;

export interface Timeline {
  status: string;
  withheld: boolean;
  offeredAt: Date;
  lastSlotAt: Date;
  bookedAt: Date | null;
  startsAt: Date | null;
}

export interface Notice {
  kind: keyof typeof REMINDERS | "chase" | "expiry";
  at: Date;
}

/** The mails that an interview has coming as it stands, in order. A late booking is its own reminder. */
export function noticesOf({ status, withheld, offeredAt, lastSlotAt, bookedAt, startsAt }: Timeline): Notice[] {
  if (status === "invited" && !withheld) {
    // An offer of one early day is chased sooner, while there is still a time to pick.
    const chaseAt = new Date(Math.min(+offeredAt + CHASE_AFTER_MS, +lastSlotAt - DAY_MS));
    return [
      { kind: "chase", at: chaseAt },
      { kind: "expiry", at: lastSlotAt },
    ];
  }
  if (status !== "booked" || !startsAt || !bookedAt) return [];
  return (["day", "hour"] as const)
    .map((kind) => ({ kind, at: new Date(+startsAt - REMINDERS[kind]) }))
    .filter(({ at }) => at > bookedAt);
}

/** After a stoppage only the latest is worth sending, and no reminder once the interview has begun. */
export function dueNotice(timeline: Timeline, now: Date): Notice | undefined {
  if (timeline.startsAt && timeline.startsAt <= now) return undefined;
  return noticesOf(timeline).findLast(({ at }) => at <= now);
}
