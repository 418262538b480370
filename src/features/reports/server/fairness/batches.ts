import { desc, sql } from "drizzle-orm";
import { Temporal } from "temporal-polyfill";
import { mayClose, totalOf, verdictOn } from "~/features/reports/fairness/compare";
import { STEPS, type Step, TRAITS, type Trait } from "~/features/reports/fairness/labels";
import { selectionOf } from "~/features/reports/server/filters";
import { fairnessBatches } from "~/features/reports/server/tables";
import { readVersions } from "~/features/reports/server/versions";
import { inTransaction, type Scope } from "~/platform/server/context";
import { schoolToday } from "~/platform/server/settings";
import { addDays } from "~/platform/time";
import type { Counted } from "./counts";
import { atStep, countSteps, groupsOf } from "./counts";

/** How long after their first step most people are through each. */
const MONTHS_TO_WAIT: Record<Step, number> = {
  ...{ eligibility: 1, documents: 1, session: 1, admission_interview: 1, review: 1 },
  assessment: 1,
  admission: 1,
  graduation: 6,
  interview: 9,
  offer: 9,
};

function lastQuarterEnd(today: string, monthsAgo: number): string {
  const day = Temporal.PlainDate.from(today).subtract({ months: monthsAgo });
  return day
    .with({ month: day.month - ((day.month - 1) % 3), day: 1 })
    .subtract({ days: 1 })
    .toString();
}

/** Quarters that are too small wait for the next. No day is in two batches of one step, so none can be subtracted. */
export function closeFairnessBatches(outer: Scope): Promise<void> {
  return inTransaction(outer, async (scope) => {
    const { db } = scope;
    await db.execute(sql`lock table ${fairnessBatches} in exclusive mode`);
    const [today, closed] = [
      await schoolToday(scope),
      await db.select().from(fairnessBatches).orderBy(desc(fairnessBatches.through)),
    ];
    const byPeriod = new Map<string, Counted>();
    for (const step of Object.keys(STEPS) as Step[]) {
      const last = closed.find((batch) => batch.step === step)?.through;
      const [from, through] = [last && addDays(last, 1), lastQuarterEnd(today, MONTHS_TO_WAIT[step])];
      if (from && from > through) continue;
      const period = `${from} ${through}`;
      const counted =
        byPeriod.get(period) ??
        (await countSteps(scope, await selectionOf(scope, { from, to: through }), await readVersions(scope)));
      byPeriod.set(period, counted);
      const total = totalOf(groupsOf(counted, "gender", atStep(step)));
      if (!mayClose(total)) continue;
      const verdicts = (Object.keys(TRAITS) as Trait[]).map((trait) =>
        verdictOn(trait, groupsOf(counted, trait, atStep(step))),
      );
      await db.insert(fairnessBatches).values({ step, from, through, people: total.people, verdicts });
    }
  });
}
