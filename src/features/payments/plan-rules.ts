import { Temporal } from "temporal-polyfill";
import { addDays } from "~/platform/time";
import type { INTERVALS } from "./labels";

export interface Instalment {
  dueOn: string;
  amountCents: number;
}

export interface PlanTerms {
  depositCents: number;
  count: number;
  every: keyof typeof INTERVALS;
}

interface Days {
  depositOn: string;
  firstOn: string;
}

/** From the first each time, so that the 31st comes back after February. */
function dayOfPart(firstOn: string, every: PlanTerms["every"], place: number): string {
  const later = every === "month" ? { months: place } : { weeks: place * (every === "week" ? 1 : 2) };
  return Temporal.PlainDate.from(firstOn).add(later).toString();
}

export function daysOfSeat(startsOn: string, lastDay: string | null): Days {
  return { depositOn: lastDay && lastDay < startsOn ? lastDay : addDays(startsOn, -1), firstOn: startsOn };
}

/** For a schedule that begins with a deposit. */
export function redated(schedule: Instalment[], every: PlanTerms["every"], { depositOn, firstOn }: Days): Instalment[] {
  return schedule.map((one, place) => ({
    ...one,
    dueOn: place === 0 ? depositOn : dayOfPart(firstOn, every, place - 1),
  }));
}

/** Equal parts in whole units of the currency, with what is over in the last. A deposit comes first. */
export function scheduleOf(
  { depositCents, count, every }: PlanTerms,
  totalCents: number,
  days: Days,
  unit: number,
): Instalment[] {
  const deposit = Math.min(depositCents, totalCents);
  const rest = totalCents - deposit;
  const part = Math.floor(rest / count / unit) * unit;

  const parts = Array.from({ length: count }, (_, place) => ({
    dueOn: dayOfPart(days.firstOn, every, place),
    amountCents: place < count - 1 ? part : rest - part * (count - 1),
  }));
  return [{ dueOn: days.depositOn, amountCents: deposit }, ...parts].filter(({ amountCents }) => amountCents > 0);
}

/** Whatever lowers the balance settles the earliest first. What is owed beyond the plan, as after a dispute, joins its first. */
export function leftOf(schedule: Instalment[], balanceCents: number): (Instalment & { leftCents: number })[] {
  let later = schedule.reduce((sum, { amountCents }) => sum + amountCents, 0);
  return schedule.map((one, place) => {
    later -= one.amountCents;
    const left = Math.max(0, balanceCents - later);
    return { ...one, leftCents: place === 0 ? left : Math.min(left, one.amountCents) };
  });
}

/** All that has fallen due by that day, or else the next instalment. */
export function toPayOn(day: string, schedule: ReturnType<typeof leftOf>): number {
  const unpaid = schedule.filter(({ leftCents }) => leftCents > 0);
  return unpaid.reduce((sum, { dueOn, leftCents }, place) => sum + (dueOn <= day || place === 0 ? leftCents : 0), 0);
}

/** In days from a due date. */
const REMINDERS = [-3, 2, 14];

/** The latest reminder that is due by that day. Earlier ones that were missed are not made up for. */
export function reminderBy(
  day: string,
  schedule: ReturnType<typeof leftOf>,
): { on: string; dueOn: string } | undefined {
  return schedule
    .flatMap(({ dueOn, leftCents }) =>
      leftCents > 0 ? REMINDERS.map((days) => ({ on: addDays(dueOn, days), dueOn })) : [],
    )
    .filter(({ on }) => on <= day)
    .sort((a, b) => a.on.localeCompare(b.on))
    .at(-1);
}
