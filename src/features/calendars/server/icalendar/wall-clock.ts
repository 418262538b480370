import { RRuleTemporal } from "rrule-temporal";

// A time on the wall is kept as the milliseconds that it would be in UTC. So repeats keep their clock time when the
// clocks change, in any zone, also one that only the event itself defines.

/** A daily event of sixty years' standing still fits. */
const MOST_STEPS = 25_000;

export function wallOf(written: string): number {
  const [, ...parts] = /^(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?(\d\d):?(\d\d)?(?:\.\d+)?)?Z?$/i.exec(written) ?? [];
  const [year, month, day, hour = "00", minute = "00", second = "00"] = parts;
  const wall = Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second.replace("60", "59")}Z`);
  if (new Date(Date.parse(`${year}-${month}-${day}`)).getUTCDate() !== Number(day) || Number.isNaN(wall))
    throw new RangeError("This is no date.");
  return wall;
}

export const asWritten = (instant: number | Date): string => new Date(instant).toISOString().replace(/[-:]|\.\d+/g, "");

/** `lastWall` says what the rule's UNTIL, which is mostly in UTC, is on the wall. Throws past a fixed amount of work. */
export function ruleFrom(first: number, rule: string, lastWall: (until: string) => number): RRuleTemporal {
  // The library passes over a part that it does not know, such as a mistyped UNTIL.
  if (/(^|;)\s*(?!(FREQ|UNTIL|COUNT|INTERVAL|BY\w+|WKST|RSCALE|SKIP|X-[\w-]+)=)\w+=/i.test(rule))
    throw new RangeError("This is no rule.");
  const onTheWall = rule.toUpperCase().replace(/(?<=UNTIL=)[^;]+/, (until) => asWritten(lastWall(until.trim())));
  return new RRuleTemporal({
    rruleString: `DTSTART:${asWritten(first)}\nRRULE:${onTheWall}`,
    ...{ maxIterations: MOST_STEPS, maxCandidateEvaluations: 2 * MOST_STEPS },
  });
}
